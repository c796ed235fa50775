package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.stack.Stack;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A broker with a short consumer timeout and small limits on messages and channels. */
class StrictBrokerIT extends RigTestBase {
  private static Stack strict;

  @BeforeAll
  static void start() {
    strict =
        Rig.start(
            "strict",
            request ->
                request.withBrokerConfig(
                    Map.of(
                        "consumer_timeout",
                        "1500",
                        "max_message_size",
                        "4096",
                        "channel_max",
                        "16")));
  }

  @AfterAll
  static void stop() {
    strict.close();
  }

  @Override
  Rig openRig() {
    return new Rig(strict.openSandbox());
  }

  @OnBothQueueTypes
  void aConsumerTimeoutCostsOnlyThatConsumersChannel(QueueType type) {
    Broker broker = rig.broker();
    List<AuditEvent> siblingEvents = new CopyOnWriteArrayList<>();
    broker
        .consumer(type.spec("other"))
        .onChange(siblingEvents::add)
        .start(Inbox.redis(), APPEND)
        .await(State.ONLINE, PATIENCE);
    QueueConsumer consumer = rig.consumer(broker, type).start(Inbox.redis(), gated());
    List<String> connections = rig.connections();
    rig.publish("slow");

    eventually(
        () ->
            assertThat(rig.reasons())
                .anyMatch(reason -> reason.matches("lost the channel: .*timed out.*")));
    gate.countDown();
    rig.publish("other", List.of("sibling"));

    rig.assertEffects(consumer, List.of("slow", "sibling"));
    assertThat(siblingEvents).map(AuditEvent::to).containsExactly(State.ONLINE);
    assertThat(rig.connections()).hasSize(1).isEqualTo(connections);
  }

  @Test
  void slowHandlersHoldNoMoreThanTheConsumerTimeoutAllows() {
    rig.declareQuorum(Map.of("x-delivery-limit", 3));
    rig.publish(ids(0, 24));

    QueueConsumer consumer =
        rig.broker()
            .consumer(QUEUE)
            .start(
                Inbox.redis(),
                message -> {
                  Thread.sleep(500);
                  return APPEND.handle(message);
                });

    rig.assertEffects(consumer, ids(0, 24));
    assertThat(consumer.stats().received())
        .as("one timeout is enough to learn from")
        .isLessThan(2 * 24 + 1);
  }

  @Test
  void thereMayBeMoreDestinationsThanChannels() {
    Broker broker = rig.broker();
    broker.declare(QueueSpec.classic(QUEUE).boundTo("amq.topic", "#"));

    ids(0, 50)
        .forEach(
            key ->
                broker
                    .publisher(new Destination("amq.topic", key))
                    .publish(Outgoing.of(""))
                    .orThrow());

    assertThat(rig.ready(QUEUE)).isEqualTo(50);
  }

  @OnBothQueueTypes
  void anOversizedMessageFailsAloneWithTheCause(QueueType type) {
    Broker broker = rig.broker();
    broker.declare(type.spec(QUEUE));

    List<Receipt> receipts =
        broker
            .publisher(Destination.queue(QUEUE))
            .publishAll(
                List.of(
                    Outgoing.of("").withId("a"),
                    Outgoing.of(new byte[5000]),
                    Outgoing.of("").withId("b")));

    assertThat(receipts).map(Receipt::isConfirmed).containsExactly(true, false, true);
    assertThat(receipts.get(1).reason()).contains("larger than");
    assertThat(rig.takeIds(QUEUE)).containsOnly("a", "b");
  }
}
