package dev.harrier.consumer;

import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.store.postgres.PostgresDatabase;
import java.net.InetSocketAddress;
import javax.sql.DataSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresInboxIT extends JdbcInboxContract {
  @Override
  Rig openRig() {
    return new Rig(SharedServers.openSandboxWithPostgres());
  }

  @Override
  Endpoint server() {
    return rig.sandbox.space(PostgresDatabase.class).endpoint();
  }

  @Override
  DataSource dataSource(InetSocketAddress via) {
    return rig.dataSource(via);
  }

  @Override
  String groupsAndHoursLeft() {
    return "SELECT consumer_group || ' ' || round(extract(epoch FROM expires_at - now()) / 3600) FROM harrier_inbox_v1";
  }

  @Override
  String createUnwritableTable() {
    return "CREATE TABLE harrier_inbox_v1 (consumer_group text CONSTRAINT never CHECK (false), message_id bytea, expires_at timestamptz)";
  }

  @Override
  String sessionTimeouts() {
    return "SELECT current_setting('statement_timeout') || current_setting('idle_in_transaction_session_timeout')";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DO $$ BEGIN RAISE SQLSTATE '53400'; END $$", // As temp_file_limit does.
        "SELECT pg_terminate_backend(pg_backend_pid())",
        "DO $$ BEGIN RAISE serialization_failure; END $$"
      })
  void anErrorThatFollowsOneMessageIsItsFailureAndNoOutage(String sql) {
    assertParksTheMessageThatRuns(sql);
  }
}
