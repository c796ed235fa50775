package dev.harrier.harness.stack.launch;

import dev.harrier.harness.stack.BrokerControl;
import dev.harrier.harness.stack.Management;
import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.ServerControl;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.StackKind;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.StackVersions;
import dev.harrier.harness.stack.Toxiproxy;
import dev.harrier.harness.stack.external.ExternalAddress;
import dev.harrier.harness.stack.external.ExternalBroker;
import dev.harrier.harness.stack.rabbitmq.AlarmWatch;
import dev.harrier.harness.stack.rabbitmq.Cluster;
import dev.harrier.harness.stack.rabbitmq.ProbeFallback;
import dev.harrier.harness.stack.rabbitmq.RabbitMq;
import dev.harrier.harness.stack.rabbitmq.VhostSandbox;
import dev.harrier.harness.stack.server.BrokerConfig;
import dev.harrier.harness.stack.server.Parallel;
import dev.harrier.harness.stack.server.Platform;
import dev.harrier.harness.stack.server.RunningStore;
import dev.harrier.harness.stack.server.Servers;
import dev.harrier.harness.stack.store.Store;
import dev.harrier.harness.stack.store.Stores;
import dev.harrier.harness.stack.toxiproxy.ToxiproxyNeed;
import dev.harrier.harness.stack.toxiproxy.ToxiproxyServer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A stack of any kind: the kinds differ only in their platform and their broker. */
final class RunningStack implements Stack {
  private final Platform platform;
  private final Resources resources;
  private final Servers servers;
  private final Consumer<String> progress;
  private final RabbitMq broker;

  private final Optional<ToxiproxyServer> toxiproxy;
  private final AlarmWatch alarms;
  private final StackVersions info;
  private final Map<String, RunningStore> stores = new ConcurrentHashMap<>();

  /** Everything started is added to the resources, which the caller closes if this throws. */
  RunningStack(
      StackRequest request,
      Platform platform,
      Servers servers,
      Resources resources,
      Consumer<String> progress) {
    this.platform = platform;
    this.resources = resources;
    this.progress = progress;
    this.servers = servers;
    ToxiproxyNeed need = ToxiproxyNeed.from(request.settings());
    BrokerConfig config = new BrokerConfig(request);
    List<Store> always = Stores.ALL.stream().filter(Store::alwaysStarted).toList();
    RabbitMq started;
    try (Parallel parallel = new Parallel()) {
      Supplier<RabbitMq> brokerTask =
          parallel.fork(
              () ->
                  request.kind() == StackKind.EXTERNAL
                      ? new ExternalBroker(ExternalAddress.from(request.settings()))
                      : Cluster.start(request.nodes(), config, platform, servers));
      always.forEach(store -> parallel.fork(() -> start(store)));
      Supplier<Optional<ToxiproxyServer>> proxyTask =
          parallel.fork(() -> need.satisfy(() -> new ToxiproxyServer(platform, servers), progress));
      parallel.join();
      started = brokerTask.get();

      toxiproxy = proxyTask.get();
    }
    Map<String, String> versions = new HashMap<>();
    always.forEach(
        store -> versions.put(store.program().title(), running(store).admin().version()));
    info =
        new StackVersions(
            request.kind(),
            started.version(),
            versions,
            toxiproxy.map(ToxiproxyServer::version),
            started.amqpNodes().size());
    VersionRules.require(request.settings(), info);
    broker =
        request.kind() == StackKind.EXTERNAL
            ? started
            : ProbeFallback.whereNeeded(started, config.password(), progress);
    alarms = resources.add(AlarmWatch.start(broker));
  }

  @Override
  public StackVersions info() {
    return info;
  }

  @Override
  public Sandbox openSandbox(String... ids) {
    Map<String, RunningStore> wanted = new LinkedHashMap<>();
    Stores.ALL.stream()
        .filter(store -> store.alwaysStarted() || List.of(ids).contains(store.id()))
        .forEach(store -> wanted.put(store.id(), running(store)));
    Resources own = new Resources();
    if (info.kind() == StackKind.EXTERNAL) {
      // This broker outlives the stack, so a sandbox left open must still be removed.
      resources.add(own);
    }
    try {
      return new VhostSandbox(broker, wanted, own);
    } catch (RuntimeException e) {
      own.close();
      throw e;
    }
  }

  private synchronized RunningStore running(Store store) {
    RunningStore running = stores.get(store.id());
    if (running != null) {
      return running;
    }
    progress.accept("Starting " + store.program().title());
    return start(store);
  }

  private RunningStore start(Store store) {
    RunningStore started = RunningStore.start(store, platform, servers, resources);
    stores.put(store.id(), started);
    return started;
  }

  @Override
  public Optional<Toxiproxy> toxiproxy() {
    return toxiproxy.map(Toxiproxy.class::cast);
  }

  @Override
  public Optional<BrokerControl> broker() {
    return broker.control();
  }

  @Override
  public ServerControl store(String id) {
    return running(Stores.named(id)).control();
  }

  @Override
  public Management management() {
    return broker.management();
  }

  @Override
  public List<String> problems() {
    return Stream.concat(servers.problems().stream(), alarms.problems().stream()).toList();
  }

  @Override
  public List<Path> logFiles() {
    return servers.logs();
  }

  @Override
  public void close() {
    resources.close();
  }
}
