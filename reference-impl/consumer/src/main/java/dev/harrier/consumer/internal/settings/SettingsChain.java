package dev.harrier.consumer.internal.settings;

import dev.harrier.consumer.SettingsSource;
import dev.harrier.consumer.internal.support.Require;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One broker's settings, from sources in order of precedence. One thread reads it at a time. */
public final class SettingsChain {
  private static final Logger LOG = LoggerFactory.getLogger(SettingsChain.class);

  private final String broker;
  private final List<SettingsSource> sources;
  private final Map<Integer, Map<String, String>> lastRead = new HashMap<>();
  private final Set<Integer> failing = new HashSet<>();
  private volatile Endpoint current;
  private String lastComplaint = "";

  /** Throws if the settings are unusable from the start. */
  public SettingsChain(String broker, List<SettingsSource> sources) {
    this.broker = broker;
    this.sources = List.copyOf(sources);
    try {
      current = read();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("broker " + broker + ": " + e.getMessage(), e);
    }
  }

  /** The last settings that were well-formed. Safe from any thread. */
  public Endpoint current() {
    return current;
  }

  public void reload() {
    try {
      current = read();
      lastComplaint = "";
    } catch (IllegalArgumentException e) {
      String complaint = String.valueOf(e.getMessage());
      if (!complaint.equals(lastComplaint)) {
        LOG.error("Broker {} keeps its settings, as the new ones are bad: {}", broker, complaint);
      }
      lastComplaint = complaint;
    }
  }

  private Endpoint read() {
    String prefix = normal(broker) + ".";
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < sources.size(); i++) {
      for (Map.Entry<String, String> entry : valuesOf(i).entrySet()) {
        String key = normal(entry.getKey());
        if (key.startsWith(prefix) && !entry.getValue().isBlank()) {
          String setting = key.substring(prefix.length());
          if (Endpoint.KEYS.contains(setting)) {
            values.putIfAbsent(setting, entry.getValue().strip());
          } else {
            // "eu.west.uris" is not a mistake of broker "eu": it belongs to broker "eu-west".
            Require.that(
                Endpoint.KEYS.stream().anyMatch(known -> setting.endsWith("." + known)),
                "unknown setting \"" + setting + "\"; the settings are " + Endpoint.KEYS);
          }
        }
      }
    }
    return Endpoint.parse(values);
  }

  private Map<String, String> valuesOf(int source) {
    try {
      lastRead.put(source, Map.copyOf(sources.get(source).read()));
      failing.remove(source);
    } catch (IOException | RuntimeException e) {
      if (failing.add(source)) {
        // A source's own message may quote what it was reading, secrets included.
        String cause = e instanceof NoSuchFileException ? e.toString() : e.getClass().getName();
        LOG.warn("Settings source {} of broker {} cannot be read: {}", source + 1, broker, cause);
      }
    }
    return lastRead.getOrDefault(source, Map.of());
  }

  private static String normal(String key) {
    return key.strip().toLowerCase(Locale.ROOT).replace('_', '.').replace('-', '.');
  }
}
