package dev.harrier.harness.stack;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/**
 * The machine's {@code harrier.*} settings, keyed by their environment names: {@code
 * harrier.rabbitmq.image} is {@code HARRIER_RABBITMQ_IMAGE}. Blank values count as unset.
 */
public record Settings(Map<String, String> values) {
  public Settings {
    values = Map.copyOf(values);
  }

  /** Reads the environment, then system properties, which win. */
  public static Settings fromSystem() {
    Map<String, String> values = new HashMap<>();
    BiConsumer<Object, Object> keep =
        (name, value) -> {
          String key = keyOf(name.toString());
          if (key.startsWith("HARRIER_") && !value.toString().isBlank()) {
            values.put(key, value.toString());
          }
        };
    System.getenv().forEach(keep);
    System.getProperties().forEach(keep);
    return new Settings(values);
  }

  /** Returns a copy with one setting, such as {@code harrier.toxiproxy}, replaced. */
  public Settings with(String name, String value) {
    Map<String, String> changed = new HashMap<>(values);
    changed.put(keyOf(name), value);
    return new Settings(changed);
  }

  public Optional<String> get(String name) {
    return Optional.ofNullable(values.get(keyOf(name)))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  public static String keyOf(String name) {
    return name.toUpperCase(Locale.ROOT).replace('.', '_').replace('-', '_');
  }

  /** Shows names only, since a value may hold a password. */
  @Override
  public String toString() {
    return new TreeSet<>(values.keySet()).toString();
  }
}
