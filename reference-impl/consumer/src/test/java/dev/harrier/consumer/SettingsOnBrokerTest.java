package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.stack.Management;
import dev.harrier.harness.stack.store.redis.RedisSpace;
import dev.harrier.harness.wire.Link;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class SettingsOnBrokerTest extends RigTestBase {
  private final Map<String, String> service = new ConcurrentHashMap<>();

  @OnBothQueueTypes
  void newCredentialsAndAddressesRollEverythingOverWithNoLoss(QueueType type) {
    Link old = rig.amqpWire();
    Broker broker = reloading(rig.amqpUrl(old));
    QueueConsumer consumer = rig.consumer(broker, type).start(Inbox.redis(), APPEND);
    Publisher publisher = broker.publisher(Destination.queue(QUEUE), Confirms.async(5));
    List<CompletableFuture<Receipt>> receipts = new ArrayList<>();
    Runnable publishSome =
        () ->
            ids(receipts.size(), receipts.size() + 10)
                .forEach(id -> receipts.add(publisher.publishAsync(Outgoing.of("").withId(id))));
    publishSome.run();
    eventually(() -> assertThat(consumer.stats().applied()).isPositive());

    String user = addUser("new-secret", ".*");
    service.put("amqp.uris", rig.amqpUrl().replaceFirst("//.*@", "//" + user + ":new-secret@"));
    eventually(
        () -> {
          publishSome.run();
          assertThat(old.connections()).isZero();
        });
    publishSome.run();

    assertThat(receipts).allMatch(receipt -> receipt.join().isConfirmed());
    rig.assertEffects(consumer, ids(0, receipts.size()));
    assertThat(consumer.stats().received()).isEqualTo(receipts.size());
    assertThat(rig.states()).containsExactly(State.ONLINE);
  }

  @Test
  void aBadSettingLeavesTheWorkingConnectionAndNoSecretInTheLog() throws IOException {
    Link wire = rig.amqpWire();
    Broker broker = reloading(rig.amqpUrl(wire));
    QueueConsumer consumer =
        rig.consumer(broker, QueueType.QUORUM)
            .start(Inbox.redis(), APPEND)
            .await(State.ONLINE, PATIENCE);
    List<String> connections = rig.connections();

    service.put("amqp.uris", "amqp://user:malformed@secret@host/");
    eventually(
        () ->
            assertThat(log())
                .contains("keeps its settings, as the new ones are bad: uris must look like"));
    service.put("amqp.uris", rig.amqpUrl(wire).replace(rig.sandbox.password(), "wrong-secret"));
    eventually(
        () -> assertThat(log()).containsPattern(rig.sandbox.user() + "\\): .*ACCESS_REFUSED"));
    service.put(
        "amqp.uris", rig.amqpUrl(wire).replaceFirst("//.*@", "//" + addUser("pw", "^$") + ":pw@"));
    eventually(
        () ->
            assertThat(log())
                .containsPattern("will not move to .*" + rig.sandbox.user() + ".*ACCESS_REFUSED"));
    eventually(() -> assertThat(rig.connections()).isEqualTo(connections));
    assertThat(rig.reasons()).containsExactly("subscribed");

    wire.network().reset();
    rig.publish("a");
    rig.assertEffects(consumer, List.of("a"));
    assertThat(log())
        .doesNotContain(
            "wrong-secret",
            "malformed@secret",
            rig.sandbox.password(),
            rig.sandbox.space(RedisSpace.class).password());
  }

  @Test
  void refusalsNameTheirCause() {
    rig.broker().declare(QueueSpec.quorum(QUEUE));
    String limited = rig.amqpUrl().replaceFirst("//.*@", "//" + addUser("pw", "^$") + ":pw@");

    assertRefused(
        rig.amqpUrl() + "-missing", "vhost " + rig.sandbox.vhost() + "-missing not found");
    assertRefused(rig.amqpUrl().replaceFirst("/[^/]*$", "/%2F"), "access to vhost '/' refused");
    assertRefused(
        rig.amqpUrl().replace(rig.sandbox.password(), "wrong-secret"), "Login was refused");
    assertRefused(limited, "access to queue 'orders");
  }

  private void assertRefused(String uri, String cause) {
    try (Broker broker = Broker.builder().uris(uri).build()) {
      QueueConsumer consumer = broker.consumer(QUEUE).start(Inbox.none(), message -> {});
      assertThatThrownBy(() -> consumer.await(State.ONLINE, PATIENCE))
          .isInstanceOf(RefusedException.class)
          .hasMessageContaining(cause)
          .hasMessageNotContaining("secret");
    }
  }

  private Broker reloading(String uri) {
    return rig.own(
        Broker.builder()
            .uris(uri)
            .settings(() -> service)
            .reloadEvery(Duration.ofMillis(50))
            .redis(rig.redisUrl())
            .build());
  }

  private String addUser(String password, String mayRead) {
    Management management = Rig.stack().management();
    String user = rig.sandbox.user() + "-2";
    management.put(Map.of("password", password, "tags", ""), "users/{}", user);
    management.put(
        Map.of("configure", ".*", "write", ".*", "read", mayRead),
        "permissions/{}/{}",
        rig.sandbox.vhost(),
        user);
    return user;
  }

  private static String log() throws IOException {
    return Files.readString(Rig.LOG);
  }
}
