package dev.harrier.harness.stack.store.mysql;

import dev.harrier.harness.stack.Credentials;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.StoreSpace;
import dev.harrier.harness.stack.store.SqlAdmin;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.BooleanSupplier;

/** Makes and drops the databases and users of one MariaDB. */
final class MysqlAdmin extends SqlAdmin {
  private final MysqlDatabase admin;

  MysqlAdmin(Endpoint server, String password) {
    super("MariaDB");
    admin = new MysqlDatabase(server, "mysql", MysqlStore.ADMINISTRATOR, password);
  }

  @Override
  protected Connection connect() throws SQLException {
    return admin.connect();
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
}
