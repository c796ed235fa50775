package dev.harrier.harness.stack.store.postgres;

import dev.harrier.harness.stack.Credentials;
import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.StoreSpace;
import dev.harrier.harness.stack.store.Store;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.BooleanSupplier;

/** Makes and drops the databases and roles of one PostgreSQL. */
record PostgresAdmin(PostgresDatabase admin) implements Store.Admin {
  @Override
  public boolean answers() {
    try (Connection connection = admin.connect()) {
      return connection.isValid(5);
    } catch (SQLException notYet) {
      return false;
    }
  }

  @Override
  public String version() {
    try (Connection connection = admin.connect()) {
      return connection.getMetaData().getDatabaseProductVersion();
    } catch (SQLException e) {
      throw new StackException("PostgreSQL failed: " + e.getMessage(), e);
    }
  }

  @Override
  public StoreSpace lend(String name, BooleanSupplier serverIsUp, Resources resources) {
    String password = Credentials.password();
    resources.add(
        () ->
            execute(
                serverIsUp,
                "DROP DATABASE IF EXISTS " + name + " WITH (FORCE)",
                "DROP ROLE IF EXISTS " + name));
    execute(
        serverIsUp,
        "SET log_min_error_statement = panic",
        "CREATE ROLE " + name + " LOGIN PASSWORD '" + password + "'",
        "CREATE DATABASE " + name + " OWNER " + name,
        "REVOKE CONNECT ON DATABASE " + name + " FROM PUBLIC");
    return new PostgresDatabase(admin.endpoint(), name, name, password);
  }

  private void execute(BooleanSupplier serverIsUp, String... commands) {
    if (!serverIsUp.getAsBoolean()) {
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
