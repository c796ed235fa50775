package dev.harrier.harness.sample;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.harrier.harness.message.MessageTemplate.FreshValue;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** A UUID as text, with or without its dashes. */
record UuidText() implements FieldForm {
  private static final Pattern FIELD =
      Pattern.compile(
          "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"
              + "|(?<!\\p{Alnum})\\p{XDigit}{32}(?!\\p{Alnum})");
  private static final int VERSION_DIGIT = 12;

  @Override
  public List<List<String>> cut(List<String> texts, List<Instant> times) {
    return FieldForm.cutAt(FIELD, texts);
  }

  @Override
  public Optional<FreshValue> freshValue(List<String> values, Instant time) {
    String sample = values.get(0);
    String hex = sample.replace("-", "").toLowerCase(Locale.ROOT);
    boolean upperCase =
        values.stream().anyMatch(each -> !each.equals(each.toLowerCase(Locale.ROOT)));
    return Optional.of(
        (index, id, now) -> {
          String drawn = draw(hex, id);
          if (sample.contains("-")) {
            drawn =
                new StringBuilder(drawn)
                    .insert(20, '-')
                    .insert(16, '-')
                    .insert(12, '-')
                    .insert(8, '-')
                    .toString();
          }
          return upperCase ? drawn.toUpperCase(Locale.ROOT) : drawn;
        });
  }

  /** The 32 digits that stand for the sample's in the message with this id. The version stays. */
  static String draw(String sampleHex, String id) {
    String hex =
        UUID.nameUUIDFromBytes((sampleHex + id).getBytes(ISO_8859_1)).toString().replace("-", "");
    return hex.substring(0, VERSION_DIGIT)
        + sampleHex.charAt(VERSION_DIGIT)
        + hex.substring(VERSION_DIGIT + 1);
  }
}
