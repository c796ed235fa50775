package dev.harrier.consumer;

import com.zaxxer.hikari.HikariDataSource;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.store.mysql.MysqlDatabase;
import dev.harrier.harness.stack.store.mysql.MysqlStore;
import dev.harrier.harness.stack.store.postgres.PostgresDatabase;
import dev.harrier.harness.stack.store.postgres.PostgresStore;
import java.net.InetSocketAddress;

/** The databases that the outbox's tests run on. */
public enum OutboxDatabase {
  POSTGRESQL,
  MARIADB;

  public Sandbox openSandbox() {
    return Rig.stack().openSandbox(this == POSTGRESQL ? PostgresStore.ID : MysqlStore.ID);
  }

  Endpoint endpoint(Sandbox sandbox) {
    return this == POSTGRESQL
        ? sandbox.space(PostgresDatabase.class).endpoint()
        : sandbox.space(MysqlDatabase.class).endpoint();
  }

  String url(Sandbox sandbox, InetSocketAddress via) {
    return this == POSTGRESQL
        ? sandbox.space(PostgresDatabase.class).jdbcUrl(via)
        : sandbox.space(MysqlDatabase.class).placeholders(via).get("mariadb.jdbc.url");
  }

  public String url(Sandbox sandbox) {
    return url(sandbox, endpoint(sandbox).address());
  }

  /** A pool that opens connections as they are needed, and gives up on one after a second. */
  public static HikariDataSource pool(String url) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setMinimumIdle(0);
    pool.setConnectionTimeout(1000);
    pool.setValidationTimeout(500);
    pool.setInitializationFailTimeout(-1);
    return pool;
  }
}
