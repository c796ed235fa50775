package dev.harrier.harness.stack.store.postgres;

import dev.harrier.harness.stack.Credentials;
import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.StoreSpace;
import dev.harrier.harness.stack.store.SqlAdmin;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.BooleanSupplier;

/** Makes and drops the databases and roles of one PostgreSQL. */
final class PostgresAdmin extends SqlAdmin {
  private final PostgresDatabase admin;

  PostgresAdmin(PostgresDatabase admin) {
    super("PostgreSQL");
    this.admin = admin;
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
}
