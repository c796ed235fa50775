package dev.harrier.harness.codec;

import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes the names in a request, such as keys and paths, fit for its label. Faults aim by label, so
 * whatever may differ between two messages is masked, even where that hides a constant.
 */
public final class Labels {
  /** The length of the longest label. */
  public static final int LONGEST = 80;

  /** How much of a name is looked at. */
  public static final int MOST_NAME = 512;

  private static final String ELLIPSIS = "...";
  private static final int SHORTEST_TOKEN = 16;
  private static final Pattern PRINTABLE = Pattern.compile("[ -~]*");
  private static final Pattern PLAIN_PREFIX = Pattern.compile("^/?(?:[A-Za-z_-]{3,}[:/])*");
  private static final Pattern EMAIL = Pattern.compile("[\\w.+'-]++@[\\w-]++(?:\\.[\\w-]++)*+");
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern BASE64 = Pattern.compile("((?:[a-z]{3,}[-_])*+)([\\w+-]+=*)");
  private static final Pattern WORD = Pattern.compile("\\p{Alnum}+");
  private static final Pattern VARIABLE_WORD = Pattern.compile(".*\\d.*|\\p{XDigit}{8,}|.{32,}");
  private static final Pattern TERM_WITH_DIGITS =
      Pattern.compile(
          "(?i)v\\d{1,2}(?:(?:alpha|beta)\\d?)?|s3|ec2|oauth[12]|[bp]2[bp]|2fa|3ds|k8s|i18n|utf8"
              + "|ipv[46]|md5|sha(?:1|256|512)|base64");
  private static final Pattern MASKS_IN_A_ROW = Pattern.compile("\\*(?:[-_.:+, ]?\\*)+");
  private static final Pattern IDS_IN_A_ROW = Pattern.compile("ID(?:[,;+| ]ID)+");

  private final UnaryOperator<String> maskIds;

  /** The function writes {@code ID} in place of each of the run's ids in a text. */
  public Labels(UnaryOperator<String> maskIds) {
    this.maskIds = maskIds;
  }

  /**
   * The name with {@code ID} for a message's id, and {@code *} for numbers, UUIDs, hashes, times,
   * e-mail addresses, random tokens and binary data.
   */
  public String mask(String name) {
    String text = maskIds.apply(name.substring(0, Math.min(name.length(), MOST_NAME)));
    text = IDS_IN_A_ROW.matcher(text).replaceAll("ID");
    if (!PRINTABLE.matcher(text).matches()) {
      // Some bytes of binary data are printable by chance, so only a prefix of words is kept.
      text = PLAIN_PREFIX.matcher(text).results().findFirst().orElseThrow().group() + "*";
    }
    text = EMAIL.matcher(text).replaceAll("*");
    text = UUID.matcher(text).replaceAll("*");
    text = BASE64.matcher(text).replaceAll(Labels::maskToken);
    text = WORD.matcher(text).replaceAll(Labels::maskWord);
    return shorten(MASKS_IN_A_ROW.matcher(text).replaceAll("*"), LONGEST);
  }

  /** The text, or its start and an ellipsis, in at most so many characters. */
  public static String shorten(String text, int longest) {
    return text.length() <= longest
        ? text
        : text.substring(0, longest - ELLIPSIS.length()) + ELLIPSIS;
  }

  private static String maskToken(MatchResult run) {
    String rest = run.group(2);
    boolean random = rest.length() >= SHORTEST_TOKEN && hasRandomCase(rest);
    return Matcher.quoteReplacement(random ? run.group(1) + "*" : run.group());
  }

  private static String maskWord(MatchResult match) {
    String word = match.group();
    return VARIABLE_WORD.matcher(word).matches() && !TERM_WITH_DIGITS.matcher(word).matches()
        ? "*"
        : word;
  }

  /** A name is made of words nearly throughout, in any style of capitals. A token is not. */
  private static boolean hasRandomCase(String text) {
    String letters = text.replace("ID", "");
    long capitals = letters.chars().filter(Character::isUpperCase).count();
    long small = letters.chars().filter(Character::isLowerCase).count();
    int outsideWords = letters.replaceAll("[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![^-_])|[-_]", "").length();
    return capitals > 0 && small > 0 && outsideWords * 4 > text.length();
  }
}
