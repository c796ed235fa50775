package dev.harrier.harness.stack;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/**
 * What to start. Scenarios whose requests are equal can share one stack.
 *
 * @param nodes 1 or 3 broker nodes
 * @param logFolder gets one log file for each program; created if missing
 * @param brokerConfig extra lines of rabbitmq.conf, which replace Harrier's own
 * @param plugins RabbitMQ plugins to enable besides management
 */
public record StackRequest(
    StackKind kind,
    int nodes,
    Path logFolder,
    Map<String, String> brokerConfig,
    Set<String> plugins,
    Settings settings) {
  public StackRequest {
    if (nodes != 1 && nodes != 3) {
      throw new SetupException("a stack has 1 or 3 broker nodes, not " + nodes + ".");
    }
    logFolder = logFolder.toAbsolutePath().normalize();
    brokerConfig = Map.copyOf(brokerConfig);
    plugins = Set.copyOf(plugins);
  }

  /** One node, of the kind that {@code harrier.stack} names, with this machine's settings. */
  public static StackRequest of(Path logFolder) {
    Settings settings = Settings.fromSystem();
    StackKind kind = settings.get("harrier.stack").map(StackKind::parse).orElse(StackKind.AUTO);
    return new StackRequest(kind, 1, logFolder, Map.of(), Set.of(), settings);
  }

  public StackRequest withKind(StackKind newKind) {
    return new StackRequest(newKind, nodes, logFolder, brokerConfig, plugins, settings);
  }

  public StackRequest withNodes(int count) {
    return new StackRequest(kind, count, logFolder, brokerConfig, plugins, settings);
  }

  public StackRequest withBrokerConfig(Map<String, String> config) {
    return new StackRequest(kind, nodes, logFolder, config, plugins, settings);
  }

  public StackRequest withPlugins(Set<String> names) {
    return new StackRequest(kind, nodes, logFolder, brokerConfig, names, settings);
  }

  public StackRequest withSetting(String name, String value) {
    return new StackRequest(
        kind, nodes, logFolder, brokerConfig, plugins, settings.with(name, value));
  }
}
