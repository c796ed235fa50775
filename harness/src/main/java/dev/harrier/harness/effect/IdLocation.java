package dev.harrier.harness.effect;

import dev.harrier.harness.input.InvalidKey;
import java.util.Optional;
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

  /**
   * Why a record from which the id is taken in this way cannot also hold a field, as a sentence.
   */
  public Optional<String> hidesValue(String field) {
    if (isWholeText()) {
      return Optional.of(
          "The whole record is taken as the id. Give a pointer to the id in a JSON record, or a pattern with named groups.");
    }
    return pattern != null && (pointer == null || pattern.hasGroup(field))
        ? pattern.hidesValue(field)
        : Optional.empty();
  }
}
