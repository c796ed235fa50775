package dev.harrier.harness.stack;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stack of any kind: the kinds differ only in their platform and their broker. */
final class RunningStack implements Stack {
  private final Platform platform;
  private final Resources resources;
  private final Servers servers;
  private final Consumer<String> progress;
  private final Broker broker;
  private final RedisServer redis;
  private final Optional<ToxiproxyServer> toxiproxy;
  private final AlarmWatch alarms;
  private final StackInfo info;
  private @Nullable PostgresServer postgres;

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
    try (Parallel parallel = new Parallel()) {
      Supplier<Broker> brokerTask =
          parallel.fork(
              () ->
                  request.kind() == StackKind.EXTERNAL
                      ? new ExternalBroker(ExternalAddress.from(request.settings()))
                      : Cluster.start(request.nodes(), config, platform, servers));
      Supplier<RedisServer> redisTask = parallel.fork(() -> new RedisServer(platform, servers));
      Supplier<Optional<ToxiproxyServer>> proxyTask =
          parallel.fork(() -> need.satisfy(() -> new ToxiproxyServer(platform, servers), progress));
      parallel.join();
      broker = brokerTask.get();
      redis = redisTask.get();
      toxiproxy = proxyTask.get();
    }
    alarms = resources.add(AlarmWatch.start(broker));
    info =
        new StackInfo(
            request.kind(),
            broker.version(),
            redis.version(),
            toxiproxy.map(ToxiproxyServer::version),
            broker.amqpNodes().size());
  }

  @Override
  public StackInfo info() {
    return info;
  }

  @Override
  public Sandbox openSandbox() {
    return open(Optional.empty());
  }

  @Override
  public Sandbox openSandboxWithPostgres() {
    return open(Optional.of(postgresServer()));
  }

  private Sandbox open(Optional<PostgresServer> database) {
    Resources own = new Resources();
    if (info.kind() == StackKind.EXTERNAL) {
      // This broker outlives the stack, so a sandbox left open must still be removed.
      resources.add(own);
    }
    try {
      return new VhostSandbox(broker, redis, database, own);
    } catch (RuntimeException e) {
      own.close();
      throw e;
    }
  }

  private synchronized PostgresServer postgresServer() {
    if (postgres == null) {
      progress.accept("Starting PostgreSQL");
      postgres = new PostgresServer(platform, servers, resources);
    }
    return postgres;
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
  public ServerControl redis() {
    return redis.control();
  }

  @Override
  public ServerControl postgres() {
    return postgresServer().control();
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
