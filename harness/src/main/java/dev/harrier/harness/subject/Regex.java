package dev.harrier.harness.subject;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A regular expression whose first group, or group named {@code id}, is what it picks. */
public record Regex(Pattern pattern) {
  public static Regex parse(String text) {
    try {
      return new Regex(Pattern.compile(text));
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "not a valid regular expression: " + e.getDescription() + ".", e);
    }
  }

  /** What each match in the text picks. */
  public List<String> picksIn(String text) {
    List<String> picks = new ArrayList<>();
    Matcher matcher = pattern.matcher(text);
    while (matcher.find()) {
      String pick = pattern.pattern().contains("(?<id>") ? matcher.group("id") : matcher.group(1);
      picks.add(pick == null ? "" : pick);
    }
    return picks;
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
