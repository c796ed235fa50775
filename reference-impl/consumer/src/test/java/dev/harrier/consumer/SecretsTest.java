package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.harrier.harness.stack.store.redis.RedisSpace;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.ds.PGSimpleDataSource;

/** Passwords that are wrong, refused or quoted by a driver. Each has the same telltale part. */
class SecretsTest extends RigTestBase {
  private static final String SECRET = "hunter2";
  private static final String JDBC_URL = "jdbc:nodriver://127.0.0.1/db?user=app&password=" + SECRET;

  @Test
  void aRefusedLoginShowsNowhere() throws Exception {
    Broker broker =
        rig.broker(rig.amqpUrl().replace(rig.sandbox.password(), SECRET), rig.redisUrl());
    QueueConsumer consumer =
        broker.consumer(QUEUE).onChange(rig.events::add).start(Inbox.redis(), APPEND);

    Throwable refusal = catchThrowable(() -> consumer.await(State.ONLINE, PATIENCE));
    Receipt receipt =
        broker
            .publisher(
                Destination.queue(QUEUE), Confirms.async().withDeadline(Duration.ofMillis(200)))
            .publish(Outgoing.of(""));

    assertThat(refusal).isInstanceOf(RefusedException.class);
    assertShowsNowhere(
        consumer,
        trace(refusal),
        receipt,
        broker,
        Broker.builder().uris("amqp://u:" + SECRET + "@127.0.0.1"));
  }

  @Test
  void aRefusedRedisPasswordShowsNowhere() throws Exception {
    String url = rig.redisUrl().replace(rig.sandbox.space(RedisSpace.class).password(), SECRET);
    QueueConsumer consumer =
        rig.consumer(rig.broker(rig.amqpUrl(), url), QueueType.CLASSIC)
            .drainDeadline(Duration.ofMillis(100))
            .start(Inbox.redis(), APPEND);
    rig.publish("a");
    eventually(() -> assertThat(consumer.problem().orElse("")).contains("WRONGPASS"));

    assertShowsNowhere(consumer, trace(catchThrowable(rig.own(Roster.open(url))::instances)));
  }

  @Test
  void aRedisThatEchoesTheLoginIsNotQuoted() throws Exception {
    ServerSocket server = rig.own(new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1")));
    Roster roster =
        rig.own(Roster.open("redis://:" + SECRET + "@127.0.0.1:" + server.getLocalPort()));
    CompletableFuture<Throwable> failure =
        CompletableFuture.supplyAsync(
            () -> catchThrowable(roster::instances), task -> new Thread(task).start());

    rig.own(server.accept())
        .getOutputStream()
        .write(
            ("-ERR unknown command 'AUTH', with args beginning with: '" + SECRET + "' \r\n")
                .getBytes(UTF_8));

    assertThat(trace(failure.join())).contains("unknown command").doesNotContain(SECRET);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aJdbcUrlThatTheDriverQuotesShowsNowhere(boolean inTheFactory) throws Exception {
    PGSimpleDataSource source =
        new PGSimpleDataSource() {
          @Override
          public Connection getConnection() throws SQLException {
            return DriverManager.getConnection(JDBC_URL);
          }

          @Override
          public String toString() {
            return JDBC_URL;
          }
        };
    Inbox.Jdbc inbox = Inbox.jdbc(source);
    QueueConsumer consumer =
        rig.consumer(QueueType.CLASSIC)
            .drainDeadline(Duration.ofMillis(100))
            .startFrom(
                inbox,
                () -> {
                  if (inTheFactory) {
                    throw new IllegalStateException(catchThrowable(source::getConnection));
                  }
                  return (message, transaction) -> {};
                });
    rig.publish("a");
    eventually(
        () -> assertThat(consumer.problem().orElse("")).contains("No suitable driver", "user=app"));

    assertShowsNowhere(
        consumer, inbox, trace(catchThrowable(() -> consumer.await(State.OFFLINE, Duration.ZERO))));
  }

  private void assertShowsNowhere(QueueConsumer consumer, Object... more) throws IOException {
    Roster roster = rig.own(Roster.open(rig.redisUrl()));
    int port =
        rig.own(HealthEndpoint.start(new InetSocketAddress("127.0.0.1", 0), consumer))
            .address()
            .getPort();
    String health;
    try (InputStream page = URI.create("http://127.0.0.1:" + port + "/live").toURL().openStream()) {
      health = new String(page.readAllBytes(), UTF_8);
    }
    List<Object> shown =
        List.of(
            List.of(more),
            consumer,
            consumer.problem(),
            health,
            rig.events,
            roster.instances(),
            roster.audit(100),
            Files.readString(Rig.LOG));

    assertThat(shown.toString())
        .doesNotContain(
            SECRET, rig.sandbox.password(), rig.sandbox.space(RedisSpace.class).password());
  }

  private static String trace(Throwable failure) {
    StringWriter text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return text.toString();
  }
}
