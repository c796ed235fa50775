package dev.harrier.harness.input;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Parsed YAML with aliases and merges expanded, in which every value knows where it was written.
 */
sealed interface Tree {
  Position position();

  /**
   * A single value.
   *
   * @param value what the text means where no type is asked for: text, a number, a boolean or null
   */
  record Scalar(Position position, String text, @Nullable Object value) implements Tree {}

  record Sequence(Position position, List<Tree> items) implements Tree {}

  record Mapping(Position position, List<Entry> entries) implements Tree {
    Mapping without(List<String> keys) {
      return new Mapping(
          position,
          entries.stream()
              .filter(entry -> keys.stream().noneMatch(key -> Names.same(key, entry.key())))
              .toList());
    }

    /** The entry with exactly this key, or else one whose key differs only in spelling style. */
    Optional<Entry> find(String key) {
      return entries.stream()
          .filter(entry -> entry.key().equals(key))
          .findFirst()
          .or(() -> entries.stream().filter(entry -> Names.same(entry.key(), key)).findFirst());
    }
  }

  record Entry(Position position, String key, Tree value) {}

  default boolean isNull() {
    return this instanceof Scalar scalar && scalar.value() == null;
  }
}
