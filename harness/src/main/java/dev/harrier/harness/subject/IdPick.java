package dev.harrier.harness.subject;

import org.jspecify.annotations.Nullable;

/**
 * Where the id is in an effect's text. With neither part it is the whole text; with both, the
 * pattern searches the value that the pointer finds.
 */
public record IdPick(@Nullable String pointer, @Nullable Regex pattern) {
  public IdPick {
    if (pointer != null && !pointer.startsWith("/")) {
      throw new IllegalArgumentException("pointer must be a JSON pointer, as in /order/id.");
    }
    if (pattern != null && !pattern.hasGroup()) {
      throw new IllegalArgumentException(
          "pattern needs parentheses around the id, as in 'shipped (\\S+)'.");
    }
  }

  public boolean isWholeText() {
    return pointer == null && pattern == null;
  }
}
