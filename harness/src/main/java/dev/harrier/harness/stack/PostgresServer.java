package dev.harrier.harness.stack;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;

/** A running PostgreSQL that makes a database and a role for each sandbox. */
final class PostgresServer {
  static final String ADMINISTRATOR = "postgres";

  private final Server server;
  private final PostgresDatabase admin;

  PostgresServer(Platform platform, Servers servers, Resources resources) {
    String password = Secrets.password();
    Platform.Program program = platform.postgres(password);
    PostgresDatabase database =
        new PostgresDatabase(program.endpoint(), "postgres", ADMINISTRATOR, password);
    admin = database;
    server = servers.start("PostgreSQL", program.runner(), () -> answers(database));
    // Only an orderly stop frees its System V shared memory.
    resources.add(server::stop);
  }

  /** Without fsync a commit still reaches the kernel before its reply, so SIGKILL loses nothing. */
  static List<String> options(Settings settings) {
    String fsync = settings.get("harrier.postgres.fsync").orElse("off").toLowerCase(Locale.ROOT);
    if (!List.of("on", "off").contains(fsync)) {
      throw new SetupException("harrier.postgres.fsync is \"" + fsync + "\". Use on or off.");
    }
    return List.of("-c", "fsync=" + fsync, "-c", "jit=off", "-c", "max_connections=300");
  }

  private static boolean answers(PostgresDatabase database) {
    try (Connection connection = database.connect()) {
      return connection.isValid(5);
    } catch (SQLException notYet) {
      return false;
    }
  }

  ServerControl control() {
    return server;
  }

  /** Creates a database that lasts until the resources are closed. */
  PostgresDatabase create(String name, Resources resources) {
    String password = Secrets.password();
    resources.add(
        () ->
            execute(
                "DROP DATABASE IF EXISTS " + name + " WITH (FORCE)",
                "DROP ROLE IF EXISTS " + name));
    execute(
        "SET log_min_error_statement = panic",
        "CREATE ROLE " + name + " LOGIN PASSWORD '" + password + "'",
        "CREATE DATABASE " + name + " OWNER " + name,
        "REVOKE CONNECT ON DATABASE " + name + " FROM PUBLIC");
    return new PostgresDatabase(admin.endpoint(), name, name, password);
  }

  private void execute(String... commands) {
    if (!server.isUp()) {
      throw new StackException("PostgreSQL is not running");
    }
    try (Connection connection = admin.connect();
        Statement statement = connection.createStatement()) {
      for (String command : commands) {
        statement.execute(command);
      }
    } catch (SQLException e) {
      throw new StackException("PostgreSQL failed: " + e.getMessage(), e);
    }
  }
}
