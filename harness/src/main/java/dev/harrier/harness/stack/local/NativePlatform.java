package dev.harrier.harness.stack.local;

import dev.harrier.harness.process.Child;
import dev.harrier.harness.process.Launch;
import dev.harrier.harness.process.Port;
import dev.harrier.harness.process.Programs;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.install.DebianPackages;
import dev.harrier.harness.stack.install.Folders;
import dev.harrier.harness.stack.install.Installation;
import dev.harrier.harness.stack.install.Installer;
import dev.harrier.harness.stack.install.ServerProgram;
import dev.harrier.harness.stack.rabbitmq.Probe;
import dev.harrier.harness.stack.server.BrokerConfig;
import dev.harrier.harness.stack.server.Platform;
import dev.harrier.harness.stack.server.Runner;
import dev.harrier.harness.stack.server.Server;
import dev.harrier.harness.stack.server.Servers;
import dev.harrier.harness.stack.store.Store;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.Node;

/** Runs programs as private processes, on loopback ports and in temporary folders of their own. */
public final class NativePlatform implements Platform {
  private static final String LOOPBACK = "127.0.0.1";

  private final StackRequest request;
  private final Resources resources;
  private final Servers servers;
  private final Function<ServerProgram, Installation> programs;
  private @Nullable Port portMapper;

  public NativePlatform(
      StackRequest request, Resources resources, Servers servers, Consumer<String> progress) {
    this.request = request;
    this.resources = resources;
    this.servers = servers;
    Installer installer = new Installer(request.settings());
    DebianPackages packages = new DebianPackages(resources);
    programs = tool -> installer.get(tool, packages, progress);
  }

  @Override
  public String nodeName(int index) {
    return "rabbit" + (index + 1) + "@localhost";
  }

  @Override
  public Node brokerNode(int index, BrokerConfig config) {
    Installation rabbit = programs.apply(ServerProgram.RABBITMQ);
    Path home = resources.folder("rabbitmq");
    Port amqp = resources.port();
    Port management = resources.port();
    Port probe = resources.port();
    Map<String, String> listeners = new HashMap<>();
    listeners.put("listeners.tcp.1", LOOPBACK + ":" + amqp.number());
    listeners.put("management.tcp.ip", LOOPBACK);
    listeners.put("management.tcp.port", String.valueOf(management.number()));
    listeners.put("distribution.listener.interface", LOOPBACK);
    Folders.write(home.resolve(".erlang.cookie"), config.cookie());

    Map<String, String> environment = new HashMap<>(rabbit.environment());
    Path probeFile = Folders.write(home.resolve("probe.erl"), Probe.source());
    environment.putAll(config.environment(probeFile.toString(), LOOPBACK, probe.number()));
    environment.put("HOME", home.toString());
    environment.put("LC_ALL", "C.UTF-8");
    environment.put("ERL_EPMD_ADDRESS", LOOPBACK);
    environment.put("ERL_EPMD_PORT", String.valueOf(portMapper(rabbit, home).number()));
    // This also reaches the short-lived Erlang nodes that RabbitMQ starts as it boots.
    environment.put("ERL_AFLAGS", "-kernel inet_dist_use_interface {127,0,0,1}");
    environment.put("RABBITMQ_NODENAME", nodeName(index));
    environment.put("RABBITMQ_DIST_PORT", String.valueOf(resources.port().number()));
    Map.of(
            "CONFIG_FILE",
                Folders.write(home.resolve("rabbitmq.conf"), config.conf(this, index, listeners)),
            "ENABLED_PLUGINS_FILE",
                Folders.write(home.resolve("enabled_plugins"), config.enabledPlugins()),
            "CONF_ENV_FILE", home.resolve("rabbitmq-env.conf"),
            "ADVANCED_CONFIG_FILE", home.resolve("advanced.config"),
            "MNESIA_BASE", home.resolve("data"),
            "LOG_BASE", home.resolve("log"),
            "PID_FILE", home.resolve("pid"))
        .forEach((name, file) -> environment.put("RABBITMQ_" + name, file.toString()));
    List<String> command = List.of(rabbit.program().toString());
    Runner runner = runner("rabbitmq-" + (index + 1), command, home, environment, Signal.TERM);
    return new Node(runner, Endpoint.of(amqp.address()), management.address(), probe.address());
  }

  /** Left to itself, a node would start an epmd that outlives it, or join the system's. */
  private synchronized Port portMapper(Installation rabbit, Path folder) {
    if (portMapper == null) {
      String searchPath =
          rabbit.environment().getOrDefault("PATH", System.getenv("PATH"))
              + ":"
              + rabbit.program().getParent();
      Path epmd =
          Programs.find("epmd", searchPath, folder)
              .orElseThrow(
                  () ->
                      new SetupException(
                          "RabbitMQ needs Erlang, whose epmd is not on PATH. Add Erlang's bin folder to PATH."));
      Port port = resources.port();
      List<String> command =
          List.of(epmd.toString(), "-address", LOOPBACK, "-port", String.valueOf(port.number()));
      servers.start(
          "Erlang's port mapper",
          runner("epmd", command, folder, rabbit.environment(), Signal.TERM),
          () -> Server.accepts(port.address()));
      portMapper = port;
    }
    return portMapper;
  }

  @Override
  public Program store(Store store, String password) {
    Installation program = programs.apply(store.program());
    Path folder = resources.folder(store.id());
    Port port = resources.port();
    Store.Startup startup =
        store.onHost(program, folder, port.number(), password, request.settings());
    startup.files().forEach((path, text) -> Folders.write(Path.of(path), text));
    return new Program(
        runner(store.id(), startup.command(), folder, startup.environment(), store.stopSignal()),
        Endpoint.of(port.address()));
  }

  @Override
  public Proxy toxiproxy() {
    Path program = programs.apply(ServerProgram.TOXIPROXY).program();
    Port port = resources.port();
    List<String> command =
        List.of(program.toString(), "-host", LOOPBACK, "-port", String.valueOf(port.number()));
    return new Proxy(
        runner("toxiproxy", command, Path.of("/"), Map.of(), Signal.TERM),
        port.address(),
        Map.of());
  }

  private Runner runner(
      String name,
      List<String> command,
      Path folder,
      Map<String, String> environment,
      Signal stopSignal) {
    Path log = request.logFolder().resolve(name + ".log");
    Launch launch =
        Child.command(command, log)
            .folder(folder)
            // What the user has set for a broker or database of their own must not reach these.
            .withoutVariables(
                variable ->
                    variable.matches(
                        "(RABBITMQ_|ERL_|PG|HARRIER_).*|NOTIFY_SOCKET|NODE(NAME|_PORT|_IP_ADDRESS)|USE_LONGNAME"))
            .environment(environment)
            .hidingSecrets();
    return new ProcessRunner(launch, log, stopSignal);
  }
}
