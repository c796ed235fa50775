package dev.harrier.harness.compose;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Source;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a {@code .env} file or an {@code env_file}. */
final class DotEnv {
  private static final Pattern BLANK = Pattern.compile("\\h*+(?:#.*+)?(?:\\n|\\z)");
  private static final Pattern ENTRY =
      Pattern.compile(
          "\\h*+(?:export\\h++)?(?<name>[\\w.\\[\\]-]++)\\h*+(?:[=:](?:\\h*+'(?<single>[^']*+)'"
              + "|\\h*+\"(?<double>(?:[^\"\\\\]++|\\\\[\\s\\S])*+)\"|(?!\\h*+['\"])(?<bare>.*+)))?"
              + BLANK.pattern());
  private static final Map<String, String> ESCAPES =
      Map.of("n", "\n", "r", "\r", "t", "\t", "$", "$$", "\"", "\"", "\\", "\\");

  private DotEnv() {}

  static Map<String, String> read(Source source, Interpolation outer) {
    Map<String, String> values = new LinkedHashMap<>();
    String text = source.text();
    Matcher blank = BLANK.matcher(text);
    Matcher entry = ENTRY.matcher(text);
    for (int at = 0; at < text.length(); ) {
      if (blank.region(at, text.length()).lookingAt()) {
        at = blank.end();
        continue;
      }
      try {
        if (!entry.region(at, text.length()).lookingAt()) {
          throw new InputException("this is not NAME=VALUE, or its quote is not closed.");
        }
        put(entry, values, outer);
      } catch (InputException e) {
        long line = text.chars().limit(at).filter(each -> each == '\n').count() + 1;
        throw new InputException(source.name() + ":" + line + ": " + e.getMessage(), e);
      }
      at = entry.end();
    }
    return values;
  }

  private static void put(Matcher entry, Map<String, String> values, Interpolation outer) {
    String name = entry.group("name");
    Interpolation known = outer.orElse(values);
    if (entry.group("single") != null) {
      values.put(name, entry.group("single"));
    } else if (entry.group("double") != null) {
      values.put(name, known.apply(unescape(entry.group("double"))));
    } else if (entry.group("bare") != null) {
      values.put(name, known.apply(entry.group("bare").replaceFirst("\\h#.*", "").strip()));
    } else if (outer.variables().containsKey(name)) {
      values.put(name, outer.variables().get(name));
    }
  }

  private static String unescape(String text) {
    return Pattern.compile("\\\\(.)")
        .matcher(text)
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(ESCAPES.getOrDefault(escape.group(1), escape.group())));
  }
}
