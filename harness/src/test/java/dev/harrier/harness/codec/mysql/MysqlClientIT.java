package dev.harrier.harness.codec.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.codec.Conversation;
import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Request;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.SqlSpace;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.store.mysql.MysqlDriver;
import dev.harrier.harness.stack.store.mysql.MysqlStore;
import dev.harrier.harness.subject.SharedStack;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The codec between MariaDB and its JDBC driver, in each of the driver's ways of speaking. */
@ExtendWith(SharedStack.class)
@Timeout(120)
class MysqlClientIT {
  private final ExchangeCodec codec = new MysqlCodec(Conversation.LABELS);
  private final List<Request> requests = new ArrayList<>();
  private final List<Request> answered = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "useBulkStmtsForInserts=false",
        "useBulkStmtsForInserts=false&deprecateEof=false",
        "useServerPrepStmts=true&useBulkStmts=true",
        "useServerPrepStmts=true&useBulkStmts=true&deprecateEof=false",
        "useServerPrepStmts=true&disablePipeline=true&enableSkipMeta=false"
      })
  void namesEachStepAndFindsItsReply(String options, Stack stack) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try (Sandbox sandbox = stack.openSandbox(MysqlStore.ID);
        ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      SqlSpace space = sandbox.space(SqlSpace.class);
      space.applySchema(
          """
          CREATE TABLE orders (o bigint PRIMARY KEY, note text);
          DELIMITER //
          CREATE PROCEDURE twice() BEGIN SELECT 1; SELECT * FROM orders; END
          """);
      Future<?> relay = threads.submit(() -> relay(listener, space.endpoint().address(), threads));
      InetSocketAddress via = new InetSocketAddress("127.0.0.1", listener.getLocalPort());
      try (Connection connection =
          MysqlDriver.connect(space.placeholders(via).get("mariadb.jdbc.url") + "&" + options)) {
        work(connection);
      }
      relay.get();
    } finally {
      threads.shutdownNow();
    }

    assertThat(answered).isEqualTo(requests);
    assertThat(requests)
        .map(request -> (request.inTransaction() ? "+" : "") + request.label())
        .startsWith(
            "SELECT FROM orders",
            "+INSERT INTO orders",
            "+INSERT INTO orders",
            "+SELECT FROM orders",
            "+COMMIT",
            "CALL twice",
            "INSERT INTO orders");
    assertThat(requests.get(1).text()).contains("100000001", "first");
    assertThat(requests.subList(6, requests.size()).stream().map(Request::text).toList().toString())
        .contains("100000002", "100000003");
  }

  private static void work(Connection connection) throws SQLException {
    connection.setAutoCommit(false);
    PreparedStatement select = connection.prepareStatement("SELECT * FROM orders WHERE o > ?");
    PreparedStatement insert = connection.prepareStatement("INSERT INTO orders VALUES (?, ?)");
    select.setInt(1, 0);
    assertThat(select.executeQuery().next()).isFalse();
    insert.setLong(1, 100_000_001);
    insert.setString(2, "first");
    insert.execute();
    assertThatThrownBy(insert::execute).hasMessageContaining("Duplicate");
    assertThat(select.executeQuery().next()).isTrue();
    connection.commit();
    connection.setAutoCommit(true);
    assertThat(connection.isValid(5)).isTrue();
    connection.createStatement().execute("CALL twice()");
    for (long id = 100_000_002; id <= 100_000_003; id++) {
      insert.setLong(1, id);
      insert.setString(2, null);
      insert.addBatch();
    }
    insert.executeBatch();
  }

  private Object relay(ServerSocket listener, InetSocketAddress target, ExecutorService threads)
      throws Exception {
    try (Socket client = listener.accept();
        Socket server = new Socket(target.getAddress(), target.getPort())) {
      Consumer<ByteBuf> request =
          bytes -> Stream.ofNullable(codec.readRequest(bytes)).forEach(requests::add);
      Future<?> up = threads.submit(() -> copy(client, server, request));
      copy(server, client, bytes -> answered.addAll(codec.readReply(bytes)));
      return up.get();
    }
  }

  private boolean copy(Socket from, Socket to, Consumer<ByteBuf> reader) throws IOException {
    byte[] buffer = new byte[4096];
    to.setTcpNoDelay(true);
    for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
      ByteBuf bytes = Unpooled.wrappedBuffer(buffer, 0, count);
      synchronized (codec) {
        while (bytes.isReadable()) {
          reader.accept(bytes);
        }
      }
      to.getOutputStream().write(buffer, 0, count);
    }
    return true;
  }
}
