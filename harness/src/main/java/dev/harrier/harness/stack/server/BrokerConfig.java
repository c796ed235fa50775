package dev.harrier.harness.stack.server;

import dev.harrier.harness.stack.Credentials;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.StackRequest;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What every node of one of Harrier's own brokers is told, whatever it runs on. */
public final class BrokerConfig {
  public static final String ADMINISTRATOR = "harrier";

  private static final Pattern RESERVED =
      Pattern.compile(
          "(listeners\\.tcp|management\\.(tcp|listener|path_prefix)|distribution\\.listener|cluster_formation|default_user|default_pass)(\\..*)?");

  private final StackRequest request;
  private final String password = Credentials.password();
  private final String cookie = Credentials.password();
  private final String probeToken = Credentials.password();

  public BrokerConfig(StackRequest request) {
    this.request = request;
  }

  public static void validate(StackRequest request) {
    request.brokerConfig().forEach(BrokerConfig::validateSetting);
    for (String plugin : request.plugins()) {
      if (!plugin.matches("[a-z]\\w*")) {
        throw new SetupException(
            "\"" + plugin + "\" is not the name of a plugin, such as rabbitmq_shovel.");
      }
    }
  }

  private static void validateSetting(String key, String value) {
    if (!key.matches("[\\w.-]+") || value.isBlank() || value.lines().count() > 1) {
      throw new SetupException(
          "the broker setting \"%s\" must be a rabbitmq.conf key with a value on one line."
              .formatted(key));
    }
    if (RESERVED.matcher(key).matches()) {
      throw new SetupException(
          "Harrier sets the broker's " + key + " itself. Remove that setting.");
    }
  }

  public String password() {
    return password;
  }

  public String cookie() {
    return cookie;
  }

  public String probeToken() {
    return probeToken;
  }

  /** The text of rabbitmq.conf. Later nodes join the first, which spares them an election. */
  public String conf(Platform platform, int index, Map<String, String> listeners) {
    Map<String, String> lines = new TreeMap<>(listeners);
    lines.put("default_user", ADMINISTRATOR);
    lines.put("default_pass", password);
    lines.put("log.console", "true");
    lines.put("log.console.use_colors", "off");
    lines.put("log.file", "false");
    if (index > 0) {
      lines.put("cluster_formation.peer_discovery_backend", "classic_config");
      lines.put("cluster_formation.classic_config.nodes.1", platform.nodeName(0));
      lines.put("cluster_formation.classic_config.nodes.2", platform.nodeName(index));
    }
    lines.putAll(request.brokerConfig());
    return lines.entrySet().stream()
        .map(line -> line.getKey() + " = " + line.getValue().strip() + "\n")
        .collect(Collectors.joining());
  }

  public String enabledPlugins() {
    return Stream.concat(Stream.of("rabbitmq_management"), request.plugins().stream())
        .distinct()
        .collect(Collectors.joining(",", "[", "].\n"));
  }

  /** The variables that tune the Erlang VM and start the probe from the given file. */
  public Map<String, String> environment(String probeFile, String probeAddress, int probePort) {
    // Nodes share their cores with the subject, so their schedulers neither busy-wait nor
    // bind to a core.
    String arguments =
        "+sbwt none +sbwtdcpu none +sbwtdio none +stbt u"
            + " -rabbit dead_letter_worker_consumer_prefetch 1000"
            // A consumer timeout is noticed only on this tick, by default once a minute.
            + (request.brokerConfig().containsKey("consumer_timeout")
                ? " -rabbit channel_tick_interval 100"
                : "")
            + " -eval ok=file:eval(os:getenv(\"HARRIER_PROBE_FILE\"))";
    return Map.of(
        "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS", arguments,
        "ERL_CRASH_DUMP_SECONDS", "0",
        "HARRIER_PROBE_FILE", probeFile,
        "HARRIER_PROBE_ADDRESS", probeAddress,
        "HARRIER_PROBE_PORT", String.valueOf(probePort),
        "HARRIER_PROBE_TOKEN", probeToken);
  }
}
