package dev.harrier.harness.stack.store.redis;

import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.codec.resp.RespCodec;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.install.Installation;
import dev.harrier.harness.stack.install.ServerProgram;
import dev.harrier.harness.stack.store.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Redis, which lends out its numbered databases. */
public final class RedisStore implements Store {
  public static final String ID = "redis";

  static final int DATABASES = 256;

  @Override
  public ServerProgram program() {
    return new ServerProgram(
        ID,
        "Redis",
        "redis-server",
        new ServerProgram.Packages("redis-server", "redis-.*", "redis", "redis"),
        "usr/bin/redis-server",
        "redis:8.0");
  }

  @Override
  public boolean alwaysStarted() {
    return true;
  }

  @Override
  public List<String> addressPlaceholders() {
    return List.of("redis.url", "redis.port");
  }

  @Override
  public List<String> otherPlaceholders() {
    return List.of("redis.host", "redis.password", "redis.database");
  }

  @Override
  public Signal stopSignal() {
    return Signal.TERM;
  }

  @Override
  public Startup onHost(
      Installation program, Path folder, int port, String password, Settings settings) {
    String conf = folder.resolve("redis.conf").toString();
    return new Startup(
        List.of(program.program().toString(), conf),
        program.environment(),
        Map.of(conf, conf("127.0.0.1", port, password)));
  }

  @Override
  public Startup inContainer(int port, String password, Settings settings) {
    String conf = "/etc/harrier-redis.conf";
    return new Startup(
        List.of("redis-server", conf), Map.of(), Map.of(conf, conf("0.0.0.0", port, password)));
  }

  @Override
  public ExchangeCodec codec(Labels labels) {
    return new RespCodec(labels);
  }

  @Override
  public Admin admin(Endpoint server, String password) {
    return new RedisAdmin(database -> new RedisSpace(server, password, database));
  }

  /**
   * The text of redis.conf. Each write reaches the kernel before its reply, so SIGKILL loses
   * nothing; syncing to disk would guard only against a crash of the machine.
   */
  static String conf(String bind, int port, String password) {
    return """
        bind %s
        port %d
        requirepass %s
        databases %d
        save ""
        appendonly yes
        appendfsync no
        auto-aof-rewrite-percentage 0
        maxmemory-policy noeviction
        """
        .formatted(bind, port, password, DATABASES);
  }
}
