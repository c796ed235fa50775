package dev.harrier.harness.effect;

import dev.harrier.harness.input.InvalidKey;
import org.jspecify.annotations.Nullable;

/**
 * Where the id is in an effect's text. With neither part it is the whole text; with both, the
 * pattern searches the value that the pointer finds.
 */
public record IdLocation(@Nullable String pointer, @Nullable Regex pattern) {
  public IdLocation {
    if (pointer != null && !pointer.startsWith("/")) {
      throw new InvalidKey("pointer", "must be a JSON pointer, as in /order/id.");
    }
    if (pattern != null && !pattern.hasGroup()) {
      throw new InvalidKey("pattern", "needs parentheses around the id, as in 'shipped (\\S+)'.");
    }
  }

  public boolean isWholeText() {
    return pointer == null && pattern == null;
  }
}
