package dev.harrier.harness.codec;

import static dev.harrier.harness.codec.Conversation.LABELS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.harrier.harness.codec.Conversation.Cut;
import dev.harrier.harness.codec.http.HttpCodec;
import dev.harrier.harness.codec.postgres.PostgresCodec;
import dev.harrier.harness.codec.resp.RespCodec;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.store.postgres.PostgresDatabase;
import dev.harrier.harness.stack.store.redis.RedisSpace;
import dev.harrier.harness.subject.SharedStack;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Transaction;
import redis.clients.jedis.params.SetParams;

/** The codecs read what real clients and servers say to each other. */
@ExtendWith(SharedStack.class)
class RealClientsIT {
  private static final String INSERT = "INSERT INTO orders";

  @Test
  void jedis(Sandbox sandbox) throws Exception {
    RedisSpace space = sandbox.space(RedisSpace.class);
    try (Recorder recorder = new Recorder(space.endpoint().address());
        Jedis redis = space.connect(recorder.address())) {
      redis.ping();
      redis.set("seen:100000001", "1", SetParams.setParams().nx());
      redis.watch("stock");
      try (Transaction transaction = redis.multi()) {
        transaction.rpush("effects", "100000001");
        transaction.rpush("effects", "100000002");
        transaction.exec();
      }
      assertThatThrownBy(() -> redis.evalsha("0".repeat(40), 1, "k"))
          .hasMessageContaining("NOSCRIPT");
      redis.eval("return {1, {2, false}}", 1, "k");
      try (Pipeline pipeline = redis.pipelined()) {
        pipeline.lrange("effects", 0, -1);
        pipeline.get("missing");
      }

      assertThat(recorder.requests(() -> new RespCodec(LABELS)))
          .map(Cut::names)
          .containsExactly(
              "SET seen:ID NX",
              "WATCH stock",
              "+MULTI RPUSH effects; EXEC",
              "EVAL k",
              "EVAL k",
              "LRANGE effects",
              "GET missing");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"extended", "simple"})
  void pgjdbcInTransactions(String mode, Sandbox sandbox) throws Exception {
    PostgresDatabase database = withOrders(sandbox);
    try (Recorder recorder = new Recorder(database.endpoint().address());
        Connection connection =
            DriverManager.getConnection(
                database.jdbcUrl(recorder.address()) + "&preferQueryMode=" + mode);
        PreparedStatement insert = connection.prepareStatement(INSERT + " VALUES (?, ?)")) {
      assertThat(connection.isValid(10)).isTrue();
      connection.setAutoCommit(false);
      // From its fifth use on, the driver names the statement and no longer sends its SQL.
      for (int i = 0; i < 8; i++) {
        insert.setInt(1, 100_000_000 + i);
        insert.setObject(2, UUID.fromString(Conversation.UUID_ID));
        insert.execute();
        connection.commit();
      }

      List<Cut> requests = recorder.requests(() -> new PostgresCodec(LABELS));
      assertThat(requests).hasSize(16);
      for (int i = 0; i < 8; i++) {
        assertThat(requests.subList(2 * i, 2 * i + 2))
            .map(Cut::names)
            .containsExactly(INSERT, "+COMMIT");
        assertThat(requests.get(2 * i).requests().get(0).text())
            .contains("10000000" + i, Conversation.UUID_ID);
      }
    }
  }

  @Test
  void pgjdbcWithAFailingBatchACopyAndACursor(Sandbox sandbox) throws Exception {
    PostgresDatabase database = withOrders(sandbox);
    try (Recorder recorder = new Recorder(database.endpoint().address());
        Connection connection = DriverManager.getConnection(database.jdbcUrl(recorder.address()));
        PreparedStatement insert = connection.prepareStatement(INSERT + " VALUES (?)");
        PreparedStatement select = connection.prepareStatement("SELECT id FROM orders")) {
      connection.setAutoCommit(false);
      for (int id : new int[] {1, 1, 2}) {
        insert.setInt(1, id);
        insert.addBatch();
      }
      assertThatThrownBy(insert::executeBatch).hasMessageContaining("duplicate key");
      connection.rollback();
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn("COPY orders (id) FROM STDIN", new StringReader("1\n2\n3\n"));
      select.setFetchSize(2);
      var rows = select.executeQuery();
      assertThat(List.of(rows.next(), rows.next(), rows.next())).containsOnly(true);
      connection.commit();

      assertThat(recorder.requests(() -> new PostgresCodec(LABELS)))
          .map(Cut::names)
          .containsExactly(
              INSERT,
              "+" + INSERT,
              "+" + INSERT,
              "+ROLLBACK",
              "COPY orders",
              "+SELECT FROM orders",
              "+SELECT FROM orders",
              "+COMMIT");
    }
  }

  private static PostgresDatabase withOrders(Sandbox sandbox) throws SQLException {
    PostgresDatabase database = sandbox.space(PostgresDatabase.class);
    database.applySchema("CREATE TABLE orders (id int PRIMARY KEY, reference uuid)");
    return database;
  }

  @Test
  void javasHttpClient() throws Exception {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          byte[] body = exchange.getRequestBody().readAllBytes();
          exchange.sendResponseHeaders(200, body.length == 0 ? -1 : 0);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
    try (Recorder recorder = new Recorder(server.getAddress())) {
      HttpClient client = HttpClient.newHttpClient();
      URI uri = URI.create("http://" + Endpoint.authority(recorder.address()) + "/a/100000001?b=c");
      var chunked = BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(new byte[50_000]));
      for (HttpRequest.Builder request :
          List.of(
              HttpRequest.newBuilder(uri).POST(BodyPublishers.ofString("{}")),
              HttpRequest.newBuilder(uri).method("HEAD", BodyPublishers.noBody()),
              HttpRequest.newBuilder(uri).expectContinue(true).PUT(chunked),
              HttpRequest.newBuilder(uri).GET())) {
        client.send(request.build(), BodyHandlers.discarding());
      }

      assertThat(recorder.requests(() -> new HttpCodec(LABELS)))
          .map(Cut::names)
          .containsExactly("POST /a/ID", "HEAD /a/ID", "PUT /a/ID", "GET /a/ID");
    } finally {
      server.stop(0);
    }
  }
}
