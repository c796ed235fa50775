package dev.harrier.harness.compose;

import dev.harrier.harness.input.InputException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A part of a Compose file, which may be absent. Its variables are filled in only when it is read,
 * so the services that do not matter need none.
 *
 * @param place the start of a message about it
 */
record Section(@Nullable Object value, String place, Interpolation variables) {
  boolean isPresent() {
    return value != null;
  }

  boolean isMapping() {
    return value instanceof Map;
  }

  Section at(String key) {
    return new Section(
        value instanceof Map<?, ?> map ? map.get(key) : null,
        place + (place.endsWith(" ") ? "" : ".") + key,
        variables);
  }

  List<String> keys() {
    return value instanceof Map<?, ?> map
        ? map.keySet().stream().filter(String.class::isInstance).map(String.class::cast).toList()
        : List.of();
  }

  /** The items of a list. A single value counts as a list of one. */
  List<Section> items() {
    Stream<?> items = value instanceof List<?> list ? list.stream() : Stream.ofNullable(value);
    return items.map(item -> new Section(item, place, variables)).toList();
  }

  Optional<String> text() {
    if (value instanceof Map || value instanceof List) {
      throw mistake("a single value is needed here.");
    }
    try {
      return Optional.ofNullable(value).map(Object::toString).map(variables::apply);
    } catch (InputException e) {
      throw mistake(String.valueOf(e.getMessage()));
    }
  }

  /** For what has a short form and a long one: the text itself, or that of one key. */
  Optional<String> textOr(String key) {
    return isMapping() ? at(key).text() : text();
  }

  /** The items of a list, or the keys of a mapping. */
  List<String> names() {
    return isMapping() ? keys() : items().stream().flatMap(item -> item.text().stream()).toList();
  }

  /** A command, as a list or as one text. */
  List<String> words() {
    if (value instanceof List) {
      return names();
    }
    String text = text().orElse("");
    try {
      return ShellWords.split(text);
    } catch (InputException e) {
      throw mistake(String.valueOf(e.getMessage()));
    }
  }

  InputException mistake(String message) {
    return new InputException(place + ": " + message);
  }

  /** The value may hold passwords. */
  @Override
  public String toString() {
    return place;
  }
}
