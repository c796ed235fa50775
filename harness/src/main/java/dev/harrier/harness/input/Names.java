package dev.harrier.harness.input;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** How Java names are spelt in YAML, and what to say of a name that matches none. */
public final class Names {
  private static final Pattern WORD_START = Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|_");
  private static final int MAX_QUOTED = 80;
  private static final int MAX_LISTED = 100;

  private Names() {}

  /** Both {@code resumesWithin} and {@code RESUMES_WITHIN} give {@code resumes-within}. */
  public static String kebab(String javaName) {
    return WORD_START.matcher(javaName).replaceAll("-").toLowerCase(Locale.ROOT);
  }

  /** Whether two names differ only in letter case and word separators. */
  public static boolean same(String one, String other) {
    return fold(one).equals(fold(other));
  }

  /** Says that there is no such {@code what}, and offers the nearest valid name or else all. */
  public static String unknown(String what, String given, Collection<String> valid) {
    return "unknown "
        + what
        + " "
        + quote(given)
        + ". "
        + nearest(given, valid)
            .map(name -> "Did you mean " + quote(name) + "?")
            .orElse(
                valid.isEmpty() ? "None is expected here." : "Use one of: " + list(valid) + ".");
  }

  private static String list(Collection<String> names) {
    String listed = names.stream().limit(MAX_LISTED).collect(Collectors.joining(", "));
    int others = names.size() - MAX_LISTED;
    return others > 0 ? listed + " and " + others + " more" : listed;
  }

  /** The text in quotes, cut short if it is long. */
  public static String quote(String text) {
    return '"' + (text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text) + '"';
  }

  /** The valid name that {@code given} is a likely typo of, if any. */
  public static Optional<String> nearest(String given, Collection<String> valid) {
    String folded = fold(given);
    var distance = new LevenshteinDistance(Math.min(5, Math.max(2, folded.length() / 3)));
    return valid.stream()
        .filter(name -> distance.apply(folded, fold(name)) >= 0)
        .min(Comparator.comparingInt(name -> distance.apply(folded, fold(name))));
  }

  private static String fold(String name) {
    return name.strip().toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
  }
}
