package dev.harrier.harness.effect;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A regular expression whose first group, or group named {@code id}, is what it picks. */
public record Regex(Pattern pattern) {
  private static final int MAX_LENGTH = 2_000;

  /** Some seconds of work, and 60 times what one pass over the longest line takes. */
  private static final long MAX_STEPS = 1_000_000_000;

  /** The pattern cannot be matched against a text with the time or the stack that there is. */
  public static final class TooCostly extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private TooCostly(String text) {
      super(
          "the pattern takes too much work on a text of "
              + text.length()
              + " characters. Leave out a leading .*, and write [ab]* for (a|b)*.");
    }
  }

  /** What one match picks, and the groups that took part in it. */
  record Match(String pick, Map<String, String> groups) {}

  /** A text that can be looked at only so often, which ends a match that backtracks for ever. */
  private static final class StepLimitedText implements CharSequence {
    private final String text;
    private long stepsLeft;

    private StepLimitedText(String text, long steps) {
      this.text = text;
      this.stepsLeft = steps;
    }

    @Override
    public char charAt(int index) {
      if (--stepsLeft < 0) {
        throw new TooCostly(text);
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }

  public static Regex parse(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "a pattern is over the limit of " + MAX_LENGTH + " characters.");
    }
    try {
      return new Regex(Pattern.compile(text));
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "not a valid regular expression: " + e.getDescription() + ".", e);
    }
  }

  public boolean hasGroup() {
    return pattern.matcher("").groupCount() > 0;
  }

  boolean hasGroup(String name) {
    return pattern.pattern().contains("(?<" + name + ">");
  }

  /** Why it cannot give a field's value, as a sentence. */
  Optional<String> hidesValue(String field) {
    return hasGroup(field) && hasGroup("id")
        ? Optional.empty()
        : Optional.of(
            "The pattern must name its groups, as in '(?<id>\\S+) (?<" + field + ">\\S+)'.");
  }

  /** What each match in the text picks: without a group, nothing. Throws {@link TooCostly}. */
  public List<String> picksIn(String text) {
    return picksIn(text, MAX_STEPS);
  }

  public List<String> picksIn(String text, long steps) {
    return matchesIn(text, List.of(), steps).stream().map(Match::pick).toList();
  }

  /** Each match in the text, with those of the named groups that the pattern has. */
  List<Match> matchesIn(String text, List<String> names) {
    return matchesIn(text, names.stream().filter(this::hasGroup).toList(), MAX_STEPS);
  }

  private List<Match> matchesIn(String text, List<String> names, long steps) {
    List<Match> matches = new ArrayList<>();
    Matcher matcher = pattern.matcher(new StepLimitedText(text, steps));
    try {
      while (matcher.find()) {
        Map<String, String> groups = new HashMap<>();
        names.forEach(name -> groups.compute(name, (key, none) -> matcher.group(name)));
        matches.add(new Match(Objects.toString(pick(matcher), ""), groups));
      }
    } catch (StackOverflowError e) {
      throw new TooCostly(text);
    }
    return matches;
  }

  private @Nullable String pick(Matcher match) {
    if (match.groupCount() == 0) {
      return null;
    }
    return hasGroup("id") ? match.group("id") : match.group(1);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Regex regex && toString().equals(regex.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  @Override
  public String toString() {
    return pattern.pattern();
  }
}
