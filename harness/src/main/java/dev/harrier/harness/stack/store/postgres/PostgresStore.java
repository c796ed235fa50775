package dev.harrier.harness.stack.store.postgres;

import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.codec.postgres.PostgresCodec;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.install.Installation;
import dev.harrier.harness.stack.install.ServerProgram;
import dev.harrier.harness.stack.store.SqlStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** PostgreSQL, which makes a database and a role for each run. */
public final class PostgresStore implements SqlStore {
  public static final String ID = "postgres";

  static final String TITLE = "PostgreSQL";
  static final String ADMINISTRATOR = "postgres";

  @Override
  public ServerProgram program() {
    return new ServerProgram(
        ID,
        TITLE,
        "postgres",
        new ServerProgram.Packages(
            "postgresql", "postgresql-\\d+", "postgresql-server", "postgresql"),
        "usr/lib/postgresql/*/bin/postgres",
        "postgres:17");
  }

  @Override
  public List<String> addressPlaceholders() {
    return List.of("jdbc.url", "postgres.url", "postgres.port");
  }

  @Override
  public List<String> otherPlaceholders() {
    return List.of("postgres.host", "postgres.database", "postgres.user", "postgres.password");
  }

  /** SIGTERM would wait for every client to leave. */
  @Override
  public Signal stopSignal() {
    return Signal.INT;
  }

  @Override
  public Startup onHost(
      Installation program, Path folder, int port, String password, Settings settings) {
    PostgresHome home = PostgresHome.initialise(program, folder, password);
    return new Startup(home.serverCommand(options(port, settings)), home.environment(), Map.of());
  }

  @Override
  public Startup inContainer(int port, String password, Settings settings) {
    return new Startup(
        Stream.concat(Stream.of("postgres"), options(port, settings).stream()).toList(),
        Map.of("POSTGRES_PASSWORD", password),
        Map.of());
  }

  @Override
  public ExchangeCodec codec(Labels labels) {
    return new PostgresCodec(labels);
  }

  @Override
  public Admin admin(Endpoint server, String password) {
    return new PostgresAdmin(new PostgresDatabase(server, "postgres", ADMINISTRATOR, password));
  }

  /** Without fsync a commit still reaches the kernel before its reply, so SIGKILL loses nothing. */
  private static List<String> options(int port, Settings settings) {
    String fsync = settings.get("harrier.postgres.fsync").orElse("off").toLowerCase(Locale.ROOT);
    if (!List.of("on", "off").contains(fsync)) {
      throw new SetupException("harrier.postgres.fsync is \"" + fsync + "\". Use on or off.");
    }
    return List.of(
        "-p", "" + port, "-c", "fsync=" + fsync, "-c", "jit=off", "-c", "max_connections=300");
  }
}
