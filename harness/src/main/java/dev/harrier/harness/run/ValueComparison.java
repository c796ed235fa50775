package dev.harrier.harness.run;

import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.subject.Template;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Holds the records of one effect to the fields of their messages. */
record ValueComparison(Map<String, Template> values, MessageCodec messages) {
  /** Short enough that no record can make the comparison slow. */
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d{1,40}(\\.\\d{0,40})?|\\.\\d{1,40})([eE][+-]?\\d{1,3})?");

  /** How PostgreSQL, MySQL and Python write each of the two. */
  private static final Map<String, List<String>> BOOLEANS =
      Map.of("true", List.of("true", "t", "1"), "false", List.of("false", "f", "0"));

  /** {@code seen} is null where the record lacks the field. */
  record Mismatch(String field, String expected, @Nullable String seen) {
    /** Whether it looks like the right value with the start of another line after it. */
    boolean mayBeTorn() {
      return seen != null && seen.startsWith(expected) && !NUMBER.matcher(seen).matches();
    }
  }

  List<Mismatch> of(int index, Map<String, String> record) {
    List<Mismatch> mismatches = new ArrayList<>(0);
    values.forEach(
        (field, template) -> {
          String expected =
              template.render(
                  name ->
                      name.equals("id")
                          ? messages.idOf(index)
                          : messages.fields().valueOf(name, index));
          String seen = record.get(field);
          if (seen == null || !same(expected.strip(), seen.strip())) {
            mismatches.add(new Mismatch(field, expected, seen));
          }
        });
    return mismatches;
  }

  /** Numbers are compared by value, so 19.90 is 19.9, and so are booleans. The rest is text. */
  static boolean same(String expected, String seen) {
    return expected.equals(seen)
        || (BOOLEANS.containsKey(expected)
            && BOOLEANS.get(expected).contains(seen.toLowerCase(Locale.ROOT)))
        || (NUMBER.matcher(expected).matches()
            && NUMBER.matcher(seen).matches()
            && new BigDecimal(expected).compareTo(new BigDecimal(seen)) == 0);
  }
}
