package dev.harrier.harness.input;

import dev.harrier.harness.process.Redaction;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The line of a mistake, as an error shows it. Errors end up in CI logs, so secrets are hidden.
 * That goes by the look of the text, since the line may be one that cannot be parsed.
 */
final class Excerpt {
  private static final int SHOWN_REACH = 80;

  /** How far around the mistake a secret's name is looked for. */
  private static final int SEARCHED_REACH = 5_000;

  private static final int SEARCHED_LINES = 100;

  /** A key, a variable or an option, up to where its value starts. */
  private static final Pattern NAME =
      Pattern.compile(
          "(?<![\\w.-])(?<!\\$\\{)(?:([\\w.-]++)[\"']?\\h*+[:=]|(-[\\w.-]++)[\"']?(?:[,\\h]|$))\\h*+");

  /** A broken value has no sure end, so it runs up to what is plainly the next key. */
  private static final Pattern NEXT_KEY =
      Pattern.compile(",(?:\\h++[\\w.-]++:\\h|\\h*+\"[\\w.-]++\":)");

  private static final Pattern PLACEHOLDER =
      Pattern.compile("[\"']?\\$\\{[\\w.]*+}[\"']?[\\h\\]},]*+");
  private static final Pattern ECHO = Pattern.compile("\"[^\"]*+\"|'[^']*+'|(?<=alias )\\S++");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]++");

  private final String shown;
  private final int caret;
  private final Set<String> secretWords;

  Excerpt(Position position) {
    int above = Math.min(position.line(), SEARCHED_LINES);
    List<String> lines =
        position.source().text().lines().skip(position.line() - above).limit(above + 1L).toList();
    String line = lines.size() > above ? lines.get(above) : "";
    int at =
        line.offsetByCodePoints(
            0, Math.min(position.column(), line.codePointCount(0, line.length())));
    int from = Math.max(0, at - SEARCHED_REACH);
    String written = line.substring(from, Math.min(line.length(), at + SEARCHED_REACH));
    shown =
        !line.isBlank() && continuesASecret(lines)
            ? written.replaceFirst("(?s)\\S.*", Redaction.MASK)
            : hide(written);
    String before = hide(line.substring(from, at));
    int differs = Arrays.mismatch(shown.toCharArray(), before.toCharArray());
    caret = shown.codePointCount(0, differs < 0 ? shown.length() : differs);
    secretWords = wordsOf(written);
    secretWords.removeAll(wordsOf(shown));
  }

  /** Hides what a message quotes of this line's secrets. */
  String withoutSecrets(String message) {
    return ECHO.matcher(message)
        .replaceAll(
            echo ->
                Matcher.quoteReplacement(
                    WORD.matcher(echo.group())
                        .replaceAll(word -> isSecret(word.group()) ? Redaction.MASK : "$0")));
  }

  /** Two further lines, or nothing for an empty line. */
  @Override
  public String toString() {
    int[] text = shown.replaceAll("\\p{Cntrl}", " ").codePoints().toArray();
    if (text.length == 0) {
      return "";
    }
    int from = Math.max(0, caret - SHOWN_REACH);
    String near = new String(text, from, Math.min(text.length, caret + SHOWN_REACH) - from);
    return "\n  " + near + "\n  " + " ".repeat(caret - from) + "^";
  }

  /** A message may have cut a long value short. */
  private boolean isSecret(String word) {
    String folded = word.toLowerCase(Locale.ROOT);
    return secretWords.contains(folded)
        || (word.length() > 3 && secretWords.stream().anyMatch(each -> each.startsWith(folded)));
  }

  private static Set<String> wordsOf(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static String hide(String text) {
    StringBuilder hidden = new StringBuilder();
    Matcher name = NAME.matcher(text);
    Matcher nextKey = NEXT_KEY.matcher(text);
    int copied = 0;
    for (int at = 0; name.find(at); at = Math.max(copied, name.end())) {
      if (isSecretName(name)) {
        int end = nextKey.find(name.end()) ? nextKey.start() : text.length();
        String value = text.substring(name.end(), end);
        if (!value.isEmpty() && !PLACEHOLDER.matcher(value).matches()) {
          hidden.append(text, copied, name.end()).append(Redaction.MASK);
          copied = end;
        }
      }
    }
    return Redaction.ofUrls(hidden.append(text, copied, text.length()).toString());
  }

  /** Whether the last line is indented below a secret's name, or follows an option for one. */
  private static boolean continuesASecret(List<String> lines) {
    int last = lines.size() - 1;
    for (int i = last - 1; i >= 0; i--) {
      String earlier = lines.get(i);
      boolean parent = !earlier.isBlank() && indentOf(earlier) < indentOf(lines.get(last));
      if (parent || i == last - 1) {
        Matcher name = NAME.matcher(earlier);
        if (name.find() && isSecretName(name) && (parent || name.end() == earlier.length())) {
          return true;
        }
      }
      if (parent) {
        break;
      }
    }
    return false;
  }

  private static boolean isSecretName(Matcher name) {
    return Redaction.looksSecret(name.group(name.start(1) < 0 ? 2 : 1));
  }

  private static int indentOf(String line) {
    return line.length() - line.stripLeading().length();
  }
}
