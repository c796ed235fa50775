package dev.harrier.harness.sample;

import dev.harrier.harness.message.MessageTemplate.FreshValue;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A date and time as in ISO 8601. It keeps its distance from the time of publishing, so a deadline
 * stays ahead, and whatever zone follows it stays right.
 */
record IsoTime() implements FieldForm {
  private static final Pattern FIELD =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?");
  private static final DateTimeFormatter FULL =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSS", Locale.ROOT);
  private static final int SEPARATOR = 10;

  @Override
  public List<List<String>> cut(List<String> texts, List<Instant> times) {
    return FieldForm.cutAt(FIELD, texts);
  }

  @Override
  public Optional<FreshValue> freshValue(List<String> values, Instant time) {
    String sample = values.get(0);
    try {
      LocalDateTime written = LocalDateTime.parse(sample.replace(' ', 'T'));
      return Optional.of(
          (index, id, now) ->
              FULL.format(written.plus(Duration.between(time, now)))
                  .substring(0, sample.length())
                  .replace('T', sample.charAt(SEPARATOR)));
    } catch (DateTimeParseException noDate) {
      return Optional.empty();
    }
  }
}
