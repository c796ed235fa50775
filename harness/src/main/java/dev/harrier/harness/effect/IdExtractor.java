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
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes the id, and the values of the fields, out of an effect's text. */
record IdExtractor(IdLocation location, List<String> fields) {
  private static final int MAX_DETAIL = 200;
  private static final int MAX_JSON_TOKENS = 1_000_000;
  private static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxTokenCount(MAX_JSON_TOKENS).build())
                  .build())
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS) // Python writes NaN.
          .build();

  static String shorten(String text) {
    return text.length() <= MAX_DETAIL ? text : text.substring(0, MAX_DETAIL) + "...";
  }

  /** Passes on the one effect that a record must be; {@code where} names the record. */
  void emit(@Nullable String record, int count, String where, EffectSink sink)
      throws UnreadableEffects {
    emit(record, count, where, Map.of(), sink);
  }

  /** {@code beside} are values that the source holds next to the record, as in a stream's entry. */
  void emit(
      @Nullable String record, int count, String where, Map<String, String> beside, EffectSink sink)
      throws UnreadableEffects {
    String id = idIn(record, where);
    Map<String, String> values = valuesIn(requireNonNull(record), where);
    fields.stream()
        .filter(beside::containsKey)
        .forEach(field -> values.put(field, beside.get(field)));
    sink.accept(
        id, count, location.isWholeText() ? where : shorten(where + ": " + record.strip()), values);
  }

  /**
   * A field is a named group of the pattern, or else a key of a JSON record, or a pointer into one.
   * The record's id must have been read first.
   */
  Map<String, String> valuesIn(String record, String where) throws UnreadableEffects {

    String text = record.replace("\uFEFF", "");
    Map<String, String> values = jsonValuesIn(text);
    if (location.pattern() != null && fields.stream().anyMatch(location.pattern()::hasGroup)) {
      String searched = location.pointer() == null ? text : pointedAt(text, where);
      matchesIn(searched, location.pattern(), where)
          .forEach(match -> values.putAll(match.groups()));
    }
    return values;
  }

  /** A text that is not JSON has none of the fields. */
  Map<String, String> jsonValuesIn(String text) {
    Map<String, String> values = new HashMap<>();
    try {
      JsonNode record =
          fields.isEmpty() ? JSON.missingNode() : JSON.readTree(text.replace("\uFEFF", ""));
      for (String field : fields) {
        JsonNode value = field.startsWith("/") ? record.at(field) : record.path(field);
        if (!value.isMissingNode() && !value.isNull()) {
          values.put(field, value.isValueNode() ? value.asText() : value.toString());
        }
      }
    } catch (JsonProcessingException | NumberFormatException notJson) {
      // The judge reports each field as absent.
    }
    return values;
  }

  List<Regex.Match> matchesIn(String text, Regex pattern, String where) throws UnreadableEffects {
    try {
      return pattern.matchesIn(text, fields);
    } catch (Regex.TooCostly e) {
      throw new UnreadableEffects(where, e);
    }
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
      List<Regex.Match> picks = matchesIn(id, location.pattern(), where);
      if (picks.size() != 1) {
        throw refused(
            where, "has " + picks.size() + " ids that match " + location.pattern(), record);
      }
      id = picks.get(0).pick();
    }
    if (id.isBlank()) {
      throw refused(where, "has no id", record);
    }
    return shorten(id.strip());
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
