package dev.harrier.harness.effect;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the id out of an effect's text. */
record IdExtractor(IdLocation location) {
  private static final int MAX_DETAIL = 200;
  private static final int MAX_JSON_TOKENS = 1_000_000;
  private static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxTokenCount(MAX_JSON_TOKENS).build())
                  .build())
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS) // Python writes NaN.
          .build();

  static String shorten(String text) {
    return text.length() <= MAX_DETAIL ? text : text.substring(0, MAX_DETAIL) + "...";
  }

  /** Passes on the one effect that a record must be; {@code where} names the record. */
  void emit(@Nullable String record, int count, String where, EffectSink sink)
      throws UnreadableEffects {
    String id = idIn(record, where);
    sink.accept(
        id,
        count,
        location.isWholeText() ? where : shorten(where + ": " + requireNonNull(record).strip()));
  }

  String idIn(@Nullable String record, String where) throws UnreadableEffects {
    if (record == null) {
      throw new UnreadableEffects(where + " has no id.");
    }
    if (record.indexOf('\0') >= 0 && location.pattern() == null) {
      throw new UnreadableEffects(where + " has a zero byte. Write UTF-8 text, and not UTF-16.");
    }
    // Some libraries begin each text that they encode with a byte order mark.
    String text = record.replace("\uFEFF", "");
    String id = location.pointer() == null ? text : pointedAt(text, where);
    if (location.pattern() != null) {
      List<String> picks = picksIn(id, location.pattern(), where);
      if (picks.size() != 1) {
        throw refused(
            where, "has " + picks.size() + " ids that match " + location.pattern(), record);
      }
      id = picks.get(0);
    }
    if (id.isBlank()) {
      throw refused(where, "has no id", record);
    }
    return shorten(id.strip());
  }

  static List<String> picksIn(String text, Regex pattern, String where) throws UnreadableEffects {
    try {
      return pattern.picksIn(text);
    } catch (Regex.TooCostly e) {
      throw new UnreadableEffects(where, e);
    }
  }

  private String pointedAt(String record, String where) throws UnreadableEffects {
    try {
      JsonNode value = JSON.readTree(record).at(location.pointer());
      if (!value.isTextual() && !value.isIntegralNumber()) {
        throw refused(where, "has no id at " + location.pointer(), record);
      }
      return value.asText();
    } catch (StreamConstraintsException e) {
      throw refused(where, "is over the limits on JSON's size and nesting", record);
    } catch (JsonProcessingException e) {
      throw refused(where, "is not JSON", record);
    }
  }

  private static UnreadableEffects refused(String where, String problem, String record) {
    return new UnreadableEffects(where + " " + problem + ": " + shorten(record.strip()));
  }
}
