package dev.harrier.consumer;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;

/**
 * Somewhere that settings come from, such as a configuration service. Keys are the broker's name, a
 * dot and the setting: {@code amqp.uris}. Letter case is ignored, and so is the difference between
 * dots, hyphens and underscores. A source that throws keeps the values that it last gave.
 */
@FunctionalInterface
public interface SettingsSource {
  /** The present values. */
  Map<String, String> read() throws IOException;

  /** Variables that start with {@code HARRIER_}, such as {@code HARRIER_AMQP_URIS}. */
  static SettingsSource environment() {
    String prefix = "HARRIER_";
    return () ->
        System.getenv().entrySet().stream()
            .filter(variable -> variable.getKey().startsWith(prefix))
            .collect(
                Collectors.toMap(v -> v.getKey().substring(prefix.length()), v -> v.getValue()));
  }

  /** A properties file in UTF-8. */
  static SettingsSource file(Path file) {
    return () -> {
      Properties properties = new Properties();
      properties.load(new StringReader(Files.readString(file).replaceFirst("^\uFEFF", "")));
      return properties.stringPropertyNames().stream()
          .collect(Collectors.toMap(key -> key, key -> properties.getProperty(key, "")));
    };
  }
}
