package dev.harrier.harness.sample;

import dev.harrier.harness.message.MessageTemplate.FreshValue;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A time within a year of now, as the seconds, or thousandths of those and so on, since 1970. */
record EpochText() implements FieldForm {
  private static final Pattern FIELD =
      Pattern.compile("(?<![\\p{Alnum}.])[1-9]\\d{9}(\\d{3}){0,3}(\\.\\d{1,9})?(?!\\p{Alnum})");
  private static final long YEAR_SECONDS = Duration.ofDays(366).toSeconds();
  private static final int SECONDS_DIGITS = 10;

  @Override
  public List<List<String>> cut(List<String> texts, List<Instant> times) {
    return FieldForm.cutAt(FIELD, texts);
  }

  @Override
  public Optional<FreshValue> freshValue(List<String> values, Instant time) {
    if (values.stream()
        .map(value -> Long.parseLong(value.substring(0, SECONDS_DIGITS)))
        .anyMatch(seconds -> Math.abs(seconds - time.getEpochSecond()) > YEAR_SECONDS)) {
      return Optional.empty();
    }
    var sample = new BigDecimal(values.get(0));
    int unitDigits = sample.precision() - sample.scale() - SECONDS_DIGITS;
    return Optional.of(
        (index, id, now) ->
            sample
                .add(BigDecimal.valueOf(Duration.between(time, now).toNanos(), 9 - unitDigits))
                .setScale(sample.scale(), RoundingMode.DOWN)
                .toPlainString());
  }
}
