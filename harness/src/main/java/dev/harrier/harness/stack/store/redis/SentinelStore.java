package dev.harrier.harness.stack.store.redis;

import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.codec.resp.RespCodec;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.install.Installation;
import dev.harrier.harness.stack.install.ServerProgram;
import dev.harrier.harness.stack.store.Store;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * A Redis primary with a replica and Sentinels. The listed instance runs the first primary, and
 * {@link SentinelGroup} starts a further instance for each of the other servers.
 */
public final class SentinelStore implements Store {
  public static final String ID = "redis-sentinel";

  private final String id;
  private final String title;
  private final BiFunction<Integer, String, String> conf;
  private final List<String> options;

  public SentinelStore() {
    this(ID, "Redis with Sentinel", SentinelGroup::conf, List.of());
  }

  /** The function makes the text of redis.conf from a port and a password. */
  SentinelStore(
      String id, String title, BiFunction<Integer, String, String> conf, List<String> options) {
    this.id = id;
    this.title = title;
    this.conf = conf;
    this.options = options;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public ServerProgram program() {
    ServerProgram redis = new RedisStore().program();
    return new ServerProgram(
        redis.id(), title, redis.command(), redis.packages(), redis.location(), redis.image());
  }

  @Override
  public boolean redirectsClients() {
    return true;
  }

  @Override
  public List<String> addressPlaceholders() {
    return List.of("redis.sentinel.url", "redis.sentinel.nodes", "redis.sentinel.port");
  }

  @Override
  public List<String> otherPlaceholders() {
    return List.of(
        "redis.sentinel.host",
        "redis.sentinel.master",
        "redis.sentinel.password",
        "redis.sentinel.database");
  }

  @Override
  public Signal stopSignal() {
    return Signal.TERM;
  }

  @Override
  public Startup onHost(
      Installation program, Path folder, int port, String password, Settings settings) {
    String file = folder.resolve("redis.conf").toString();
    List<String> command = new ArrayList<>(List.of(program.program().toString(), file));
    command.addAll(options);
    return new Startup(command, program.environment(), Map.of(file, conf.apply(port, password)));
  }

  @Override
  public Startup inContainer(int port, String password, Settings settings) {
    throw new SetupException(title + " does not run in containers. Use --stack native.");
  }

  @Override
  public ExchangeCodec codec(Labels labels) {
    return new RespCodec(labels);
  }

  @Override
  public Admin admin(Endpoint server, String password) {
    return new SentinelAdmin(new SentinelGroup(server, password));
  }
}
