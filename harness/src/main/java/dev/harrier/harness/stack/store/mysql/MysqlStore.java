package dev.harrier.harness.stack.store.mysql;

import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.codec.mysql.MysqlCodec;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.install.Installation;
import dev.harrier.harness.stack.install.ServerProgram;
import dev.harrier.harness.stack.store.SqlStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** MariaDB, for clients of it or of MySQL. It makes a database and a user for each run. */
public final class MysqlStore implements SqlStore {
  public static final String ID = "mysql";

  static final String TITLE = "MariaDB";
  static final String ADMINISTRATOR = "root";

  private static final List<String> OPTIONS =
      List.of(
          // A commit reaches the kernel before its reply, so SIGKILL loses nothing.
          "--innodb-flush-log-at-trx-commit=2",
          "--debug-no-sync",
          "--innodb-log-file-size=32M",
          // With io_uring, a killed server's files can stay locked while the next one starts.
          "--innodb-use-native-aio=0",
          // Many clients take TLS where it is offered, and the relay could not read it.
          "--skip-ssl",
          "--skip-name-resolve",
          // Connections that a fault cuts would otherwise get the relay's address blocked.
          "--max-connect-errors=4294967295",
          "--max-connections=300",
          "--max-allowed-packet=64M",
          "--character-set-server=utf8mb4",
          // It counts each table's updates and deletes, for MysqlAudit.
          "--performance-schema=ON");

  @Override
  public ServerProgram program() {
    return new ServerProgram(
        ID,
        TITLE,
        "mariadbd",
        new ServerProgram.Packages(
            "mariadb-server-core", "mariadb-server-core", "mariadb-server", "mariadb"),
        "usr/sbin/mariadbd",
        "mariadb:11.8");
  }

  @Override
  public List<String> addressPlaceholders() {
    return List.of("mysql.url", "mysql.jdbc.url", "mariadb.jdbc.url", "mysql.port");
  }

  @Override
  public List<String> otherPlaceholders() {
    return List.of("mysql.host", "mysql.database", "mysql.user", "mysql.password");
  }

  @Override
  public Signal stopSignal() {
    return Signal.TERM;
  }

  @Override
  public Startup onHost(
      Installation program, Path folder, int port, String password, Settings settings) {
    MysqlDriver.get(settings);
    MysqlHome home = new MysqlHome(program, folder);
    home.initialise(OPTIONS, password);
    List<String> listener = List.of("--bind-address=127.0.0.1", "--port=" + port, "--socket=");
    return new Startup(home.command(OPTIONS, listener), program.environment(), Map.of());
  }

  @Override
  public Startup inContainer(int port, String password, Settings settings) {
    MysqlDriver.get(settings);
    return new Startup(
        Stream.concat(Stream.of("mariadbd", "--port=" + port), OPTIONS.stream()).toList(),
        Map.of("MARIADB_ROOT_PASSWORD", password, "MARIADB_INITDB_SKIP_TZINFO", "1"),
        Map.of());
  }

  @Override
  public Admin admin(Endpoint server, String password) {
    return new MysqlAdmin(server, password);
  }

  @Override
  public ExchangeCodec codec(Labels labels) {
    return new MysqlCodec(labels);
  }
}
