package dev.harrier.harness.stack.store.mysql;

import dev.harrier.harness.stack.Credentials;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.StoreSpace;
import dev.harrier.harness.stack.store.Store;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.BooleanSupplier;

/** Makes and drops the databases and users of one MariaDB. */
final class MysqlAdmin implements Store.Admin {
  private final MysqlDatabase admin;

  MysqlAdmin(Endpoint server, String password) {
    admin = new MysqlDatabase(server, "mysql", MysqlStore.ADMINISTRATOR, password);
  }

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
      throw new StackException("MariaDB failed: " + e.getMessage(), e);
    }
  }

  @Override
  public StoreSpace lend(String name, BooleanSupplier serverIsUp, Resources resources) {
    String password = Credentials.password();
    resources.add(
        () ->
            execute(
                serverIsUp,
                "DROP USER IF EXISTS " + name,
                // A transaction that was left open would keep the database from being dropped.
                "KILL USER " + name,
                "SET lock_wait_timeout = 10",
                "DROP DATABASE IF EXISTS " + name));
    execute(
        serverIsUp,
        "CREATE DATABASE " + name,
        "CREATE USER " + name + " IDENTIFIED BY '" + password + "'",
        // In a grant, a plain underscore would match any character.
        "GRANT ALL ON `" + name.replace("_", "\\_") + "`.* TO " + name,
        "GRANT SELECT ON " + MysqlAudit.ROW_COUNTERS + " TO " + name);
    return new MysqlDatabase(admin.endpoint(), name, name, password);
  }

  private void execute(BooleanSupplier serverIsUp, String... commands) {
    if (!serverIsUp.getAsBoolean()) {
      throw new StackException("MariaDB is not running");
    }
    try (Connection connection = admin.connect();
        Statement statement = connection.createStatement()) {
      for (String command : commands) {
        statement.execute(command);
      }
    } catch (SQLException e) {
      throw new StackException("MariaDB failed: " + e.getMessage(), e);
    }
  }
}
