package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.wire.Link;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class PublisherTest extends RigTestBase {
  @OnBothQueueTypes
  void everyModeConfirmsPersistentMessagesInOrderUnderIdsOfTheirOwn(QueueType type) {
    Broker broker = rig.broker();
    broker.declare(type.spec(QUEUE));
    for (Confirms confirms : List.of(Confirms.single(), Confirms.batch(7), Confirms.async())) {
      Publisher publisher = broker.publisher(Destination.queue(QUEUE), confirms);
      List<Receipt> receipts = publisher.publishAll(Collections.nCopies(40, Outgoing.of("x")));

      assertThat(receipts).allMatch(Receipt::isConfirmed).doesNotHaveDuplicates();
      assertThat(rig.take(QUEUE))
          .allMatch(got -> got.getProps().getDeliveryMode() == 2)
          .map(got -> got.getProps().getMessageId())
          .isEqualTo(receipts.stream().map(Receipt::id).toList());
      assertThat(broker.publisher(Destination.queue(QUEUE), confirms)).isSameAs(publisher);
    }
  }

  @Test
  void aListLongerThanTheWindowCanBePublishedFromAReceiptsCallback() {
    Broker broker = rig.broker();
    broker.declare(QueueSpec.classic(QUEUE));
    Publisher publisher = broker.publisher(Destination.queue(QUEUE), Confirms.async(3));

    CompletableFuture<List<Receipt>> receipts =
        publisher
            .publishAsync(Outgoing.of("first"))
            .thenApply(first -> publisher.publishAll(Collections.nCopies(10, Outgoing.of("x"))));

    assertThat(receipts).succeedsWithin(PATIENCE);
    assertThat(rig.take(QUEUE)).hasSize(11);
  }

  @Test
  void anUnroutableMessageIsRefused() {
    Receipt receipt =
        rig.broker().publisher(Destination.queue("nowhere")).publish(Outgoing.of("x"));

    assertThat(receipt.status()).isEqualTo(Receipt.Status.REFUSED);
    assertThatThrownBy(receipt::orThrow)
        .isInstanceOf(RefusedException.class)
        .hasMessageContainingAll("NO_ROUTE", "nowhere");
  }

  @Test
  void aMissingExchangeIsNamedAndTheChannelIsRebuiltOnceItExists() {
    Broker broker = rig.broker();
    Publisher publisher = broker.publisher(new Destination("events", "key"));
    Receipt receipt = publisher.publish(Outgoing.of("x"));
    assertThat(receipt.status()).isEqualTo(Receipt.Status.REFUSED);
    assertThat(receipt.reason()).contains("no exchange 'events'");

    rig.amqp(channel -> channel.exchangeDeclare("events", "direct"));
    broker.declare(QueueSpec.classic(QUEUE).boundTo("events", "key"));

    assertThat(publisher.publish(Outgoing.of("x")).isConfirmed()).isTrue();
  }

  @Test
  void aMessageThatCannotBeEncodedFailsAlone() {
    Broker broker = rig.broker();
    broker.declare(QueueSpec.classic(QUEUE));

    List<Receipt> receipts =
        broker
            .publisher(Destination.queue(QUEUE))
            .publishAll(
                List.of(
                    Outgoing.of("a"),
                    Outgoing.of("b").withHeader("bad", new Object()),
                    Outgoing.of("c")));

    assertThat(receipts).map(Receipt::isConfirmed).containsExactly(true, false, true);
    assertThat(rig.takeIds(QUEUE)).containsOnly(receipts.get(0).id(), receipts.get(2).id());
  }

  @OnBothQueueTypes
  void aFullQueueDropsNothingAndTheNackedMessageIsResentUnderItsId(QueueType type) {
    Broker broker = rig.broker();
    broker.declare(type.spec(QUEUE).withMaxLength(3));
    Publisher hasty =
        broker.publisher(
            Destination.queue(QUEUE), Confirms.single().withDeadline(Duration.ofSeconds(1)));
    List<String> confirmed = new ArrayList<>();
    Receipt receipt = hasty.publish(Outgoing.of("x"));
    for (;
        receipt.isConfirmed() && confirmed.size() < 50;
        receipt = hasty.publish(Outgoing.of("x"))) {
      confirmed.add(receipt.id());
    }
    assertThat(receipt.status()).isEqualTo(Receipt.Status.UNKNOWN);

    CompletableFuture<Receipt> patient =
        broker.publisher(Destination.queue(QUEUE)).publishAsync(Outgoing.of("x").withId("patient"));
    assertThat(hasty.publish(Outgoing.of("x")).isConfirmed()).isFalse();
    assertThat(patient).isNotDone();
    List<String> taken = new ArrayList<>(rig.takeIds(QUEUE));
    assertThat(patient).succeedsWithin(PATIENCE).matches(Receipt::isConfirmed);
    taken.addAll(rig.takeIds(QUEUE));

    assertThat(taken).containsAll(confirmed).contains("patient");
  }

  @Test
  void aFullWindowMakesTheCallerWait() {
    Link wire = rig.amqpWire();
    wire.network().refuse();
    Publisher publisher =
        rig.brokerVia(wire)
            .publisher(
                Destination.queue(QUEUE), Confirms.async(2).withDeadline(Duration.ofMillis(800)));
    CompletableFuture<Receipt> first = publisher.publishAsync(Outgoing.of("1"));
    publisher.publishAsync(Outgoing.of("2"));
    assertThat(first).isNotDone();

    assertThat(Rig.timed(() -> publisher.publishAsync(Outgoing.of("3"))))
        .isGreaterThan(Duration.ofMillis(400));
    assertThat(first.join().status()).isEqualTo(Receipt.Status.REFUSED);
    assertThat(first.join().reason()).contains("never sent", "cannot connect");
  }

  @Test
  void closingLetsPendingPublishesFinishAndRefusesLaterOnes() {
    Broker broker = rig.broker();
    broker.declare(QueueSpec.quorum(QUEUE));
    Publisher publisher = broker.publisher(Destination.queue(QUEUE));
    ids(0, 500).forEach(id -> publisher.publishAsync(Outgoing.of(id)));

    broker.close();

    assertThat(rig.ready(QUEUE)).isEqualTo(500);
    assertThat(publisher.publish(Outgoing.of("late")).status()).isEqualTo(Receipt.Status.REFUSED);
  }
}
