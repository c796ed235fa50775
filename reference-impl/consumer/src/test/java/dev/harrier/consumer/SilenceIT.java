package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.stack.ToxicProxy;
import dev.harrier.harness.stack.Toxics;
import dev.harrier.harness.wire.amqp.BrokerLink;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Dead and slow connections, on the default timers. */
class SilenceIT extends RigTestBase {
  @OnBothQueueTypes
  void bothConnectionsResumeWithinFiveSecondsOfASilentDrop(QueueType type) {
    BrokerLink wire = rig.amqpWire();
    QueueConsumer consumer =
        rig.consumer(rig.brokerVia(wire), type)
            .prefetch(Prefetch.fixed(2))
            .start(
                Inbox.redis(), message -> message.attempt() == 1 ? null : APPEND.handle(message));
    rig.publish("m0");
    rig.assertEffects(consumer, ids(0, 1));
    assertThat(wire.connections()).isEqualTo(2);

    Duration resumed =
        Rig.timed(
            () -> {
              rig.dropSilently(wire, ToxicProxy.Direction.BOTH);
              rig.publish(ids(1, 10));
              eventually(() -> assertThat(consumer.stats().applied()).isGreaterThan(1));
            });

    assertThat(resumed).isLessThan(Duration.ofSeconds(5));
    wire.network().closeDroppedAtServer();
    rig.assertEffects(consumer, ids(0, 10));
    assertThat(rig.reasons()).contains("lost the connection: the broker sent nothing for 3000 ms");
  }

  @Test
  void aSlowLinkThatCarriesBytesIsKeptInBothDirections() {
    ToxicProxy lane =
        rig.own(Rig.stack().toxiproxy().orElseThrow().open(rig.sandbox.amqpNodes().get(0)));
    Broker broker = rig.broker(rig.sandbox.amqpUrl(lane.address()), rig.redisUrl());
    QueueConsumer consumer =
        rig.consumer(broker, QueueType.CLASSIC)
            .start(Inbox.redis(), APPEND)
            .await(State.ONLINE, PATIENCE);
    broker.declare(QueueSpec.classic("out"));
    Publisher publisher = broker.publisher(Destination.queue("out"), Confirms.async());
    publisher.publish(Outgoing.of("small").withId("small")).orThrow();
    List<String> connections = rig.connections();

    lane.shape(new Toxics(Duration.ZERO, Duration.ZERO, 50, 0));
    Outgoing large = Outgoing.of(new byte[350_000]).withId("large");
    rig.send(QUEUE, List.of(large));

    List<Outgoing> upload =
        ids(0, 4).stream().map(id -> Outgoing.of(new byte[90_000]).withId(id)).toList();
    assertThat(Rig.timed(() -> publisher.publishAll(upload).forEach(Receipt::orThrow)))
        .isGreaterThan(Duration.ofSeconds(5));
    rig.assertEffects(consumer, List.of("large"));
    assertThat(rig.takeIds("out")).containsExactly("small", "m0", "m1", "m2", "m3");
    assertThat(rig.connections()).containsExactlyInAnyOrderElementsOf(connections);
  }

  @Test
  void aLongStallCostsOneReconnectAndNoStorm() {
    BrokerLink wire = rig.amqpWire();
    QueueConsumer consumer =
        rig.consumer(rig.brokerVia(wire), QueueType.QUORUM)
            .start(Inbox.redis(), APPEND)
            .await(State.ONLINE, PATIENCE);

    wire.network().stall();
    eventually(() -> assertThat(consumer.problem().orElse("")).contains("cannot connect"));
    assertThat(wire.connections())
        .as("attempts so far, the dead one included")
        .isLessThanOrEqualTo(3);
    wire.network().resume();
    rig.publish("a");

    rig.assertEffects(consumer, List.of("a"));
    assertThat(rig.states()).containsExactly(State.ONLINE, State.RECOVERING, State.ONLINE);
  }

  @OnBothQueueTypes
  void aDrainOutlastsTheHeartbeat(QueueType type) {
    Broker broker = rig.own(Broker.builder().uris(rig.amqpUrl()).set("heartbeat", "1s").build());
    QueueConsumer consumer =
        rig.consumer(broker, type).start(Inbox.none(), message -> Thread.sleep(4500));
    rig.publish("slow");
    eventually(() -> assertThat(consumer.stats().held()).isOne());

    broker.close();

    assertThat(consumer.stats().applied()).isOne();
    assertThat(rig.sandbox.queues()).isNotEmpty().allMatch(queue -> queue.total() == 0);
  }

  @Test
  void aPublisherOnAFullSocketEndsByItsDeadlineAndThenRecovers() {
    BrokerLink wire = rig.amqpWire();
    Broker broker = rig.brokerVia(wire);
    broker.declare(QueueSpec.classic(QUEUE));
    Publisher publisher =
        broker.publisher(
            Destination.queue(QUEUE), Confirms.async().withDeadline(Duration.ofMillis(1500)));
    publisher.publish(Outgoing.of("first")).orThrow();

    rig.dropSilently(wire, ToxicProxy.Direction.BOTH);
    List<Outgoing> flood = Collections.nCopies(30, Outgoing.of(new byte[1 << 20]));
    Duration took =
        Rig.timed(() -> assertThat(publisher.publishAll(flood)).noneMatch(Receipt::isConfirmed));

    assertThat(took).isLessThan(Duration.ofMillis(2500));
    eventually(() -> assertThat(publisher.publish(Outgoing.of("later")).isConfirmed()).isTrue());
  }

  @Test
  void aPublishWhoseConfirmIsLostIsResentUnderItsId() {
    BrokerLink wire = rig.amqpWire();
    Broker broker = rig.brokerVia(wire);
    broker.declare(QueueSpec.quorum(QUEUE));
    Publisher publisher = broker.publisher(Destination.queue(QUEUE));
    publisher.publish(Outgoing.of("first").withId("first")).orThrow();

    rig.dropSilently(wire, ToxicProxy.Direction.DOWN);
    Receipt receipt = publisher.publish(Outgoing.of("second")).orThrow();

    assertThat(rig.takeIds(QUEUE)).containsExactly("first", receipt.id(), receipt.id());
  }
}
