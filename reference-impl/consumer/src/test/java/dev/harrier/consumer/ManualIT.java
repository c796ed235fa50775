package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.stack.store.postgres.PostgresDatabase;
import dev.harrier.harness.stack.store.postgres.PostgresStore;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's examples. {@link ManualTextTest} holds the manual to them. */
class ManualIT extends RigTestBase {
  private final Broker broker = rig.broker();

  @Override
  Rig openRig() {
    return new Rig(Rig.stack().openSandbox(PostgresStore.ID));
  }

  @BeforeEach
  void declareOrders() {
    broker.declare(QueueSpec.quorum(QUEUE));
  }

  @Test
  void jdbc() {
    rig.sql("CREATE TABLE stock AS SELECT 'a' AS sku, 10 AS units");
    DataSource dataSource =
        rig.dataSource(rig.sandbox.space(PostgresDatabase.class).endpoint().address());
    // snippet: jdbc
    JdbcHandler sell =
        (message, transaction) -> {
          String sql = "UPDATE stock SET units = units - 1 WHERE sku = ?";
          try (PreparedStatement update = transaction.prepareStatement(sql)) {
            update.setString(1, message.text());
            update.executeUpdate();
          }
        };
    broker.consumer("orders").concurrency(4).start(Inbox.jdbc(dataSource), sell);
    // end
    rig.publish("a", "a");

    eventually(() -> assertThat(broker.consumers().get(0).stats().duplicates()).isOne());
    assertThat(rig.sql("SELECT units FROM stock")).containsExactly("9");
  }

  @Test
  void order() {
    List<String> booked = new CopyOnWriteArrayList<>();
    Handler book = message -> booked.add(message.id());
    // snippet: order
    broker
        .consumer(QueueSpec.quorum("bookings").withSingleActiveConsumer())
        .concurrency(64)
        .orderByHeader("account") // or orderBy(message -> key)
        .start(Inbox.none(), book);
    // end
    broker.consumers().get(0).await(State.ONLINE, Rig.PATIENCE);
    rig.publish("bookings", Rig.ids(0, 50));

    eventually(() -> assertThat(booked).isEqualTo(Rig.ids(0, 50)));
  }

  @Test
  void claims() {
    Bank bank = new Bank(new CopyOnWriteArrayList<>());
    // snippet: claims
    broker
        .consumer("orders")
        .start(Inbox.claims(), (message, key) -> bank.charge(message.text(), key));
    // end
    rig.publish("a", "a");

    eventually(() -> assertThat(broker.consumers().get(0).stats().duplicates()).isOne());
    assertThat(bank.charges()).hasSize(1);
  }

  @Test
  void retriesAndParking() {
    // snippet: retry
    Handler handler =
        message -> {
          if (message.header("currency").isEmpty()) {
            throw new DoNotRetryException("no currency");
          }
        };
    broker
        .consumer("orders")
        .retry(Retry.defaults().withImmediate(1).withBackoff(3)) // at once, 10 s, 30 s, 90 s
        .start(Inbox.none(), handler);
    // end
    rig.publish("a");
    eventually(() -> assertThat(broker.parked(QUEUE).count()).isOne());

    // snippet: parked
    ParkedMessages parked = broker.parked("orders");
    List<String> causes = parked.list(100).stream().map(ParkedMessages.Parked::cause).toList();
    int replayed = parked.replay(message -> message.cause().contains("no currency"));
    // end
    assertThat(causes).containsExactly("dev.harrier.consumer.DoNotRetryException: no currency");
    assertThat(replayed).isOne();
  }

  @Test
  void queuesAndPublishing() {
    // snippet: queue
    broker.declare(
        QueueSpec.quorum("invoices")
            .withTtl(Duration.ofDays(1))
            .withMaxLength(1_000_000)
            .boundTo("amq.topic", "invoice.*"));
    // end
    // snippet: publish
    Publisher publisher = broker.publisher(new Destination("amq.topic", "invoice.sent"));
    publisher.publish(Outgoing.of("{\"total\": 12}").withId("invoice-7")).orThrow();
    CompletableFuture<Receipt> later = publisher.publishAsync(Outgoing.of("{\"total\": 30}"));
    // end
    String assigned = later.join().id();
    assertThat(rig.takeIds("invoices")).containsExactly("invoice-7", assigned);
  }

  @Test
  void lifecycleAndBeingSeen() throws IOException {
    QueueConsumer consumer = broker.consumer(QUEUE).start(Inbox.redis(), APPEND);
    // snippet: lifecycle
    consumer.goOffline("ops", "database upgrade");
    consumer.await(State.OFFLINE, Duration.ofSeconds(35));
    consumer.goOnline("ops", "upgrade done");
    // end
    MeterRegistry registry = new SimpleMeterRegistry();
    int port = 0;
    // snippet: health
    HealthEndpoint health =
        HealthEndpoint.start(new InetSocketAddress("127.0.0.1", port), consumer);
    new ConsumerMeters(consumer).bindTo(registry);
    // end
    rig.own(health);

    eventually(() -> assertThat(registry.get("harrier.consumer.ready").gauge().value()).isOne());
  }

  @Test
  void settings(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(folder.resolve("brokers.properties"), "payments.uris=" + rig.amqpUrl());
    Supplier<Map<String, String>> configService = Map::of;
    // snippet: settings
    Broker payments =
        Broker.builder("payments")
            .settings(configService::get, SettingsSource.environment(), SettingsSource.file(file))
            .build();
    // end
    assertThat(
            rig.own(payments)
                .publisher(Destination.queue(QUEUE))
                .publish(Outgoing.of(""))
                .isConfirmed())
        .isTrue();
  }

  private record Bank(List<String> charges) {
    void charge(String order, String idempotencyKey) {
      charges.add(order + idempotencyKey);
    }
  }
}
