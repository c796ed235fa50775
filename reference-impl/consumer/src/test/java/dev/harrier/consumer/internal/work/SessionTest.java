package dev.harrier.consumer.internal.work;

import static dev.harrier.consumer.internal.link.FakeBroker.PATIENCE;
import static dev.harrier.consumer.internal.link.FakeBroker.eventually;
import static dev.harrier.consumer.internal.link.FakeBroker.stays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SessionTest extends InMemory {
  private final List<Delivery> deliveries = new CopyOnWriteArrayList<>();
  private final Session session = subscribe(3, deliveries::add);

  @Test
  void itHoldsNoMoreThanItsPrefetchAndAcksOnlyWhatIsFinished() {
    broker.publish("a", "b", "c", "d");
    assertThat(List.of(session.prefetch(), session.limit(), session.unfinished())).containsOnly(3);
    assertThat(session.link()).isSameAs(broker.link());

    session.finish(2);
    session.flush();

    assertThat(broker.frames).containsExactly("consume 3", "ack 2");
    assertThat(deliveries)
        .extracting(each -> each.message().id())
        .containsExactly("a", "b", "c", "d");
    assertThat(session.received()).isEqualTo(4);
  }

  @Test
  void whatFinishesEarlyWaitsForTheOneBeforeItOnlySoLong() {
    broker.publish(ids(5));
    session.finish(1);
    session.finish(3);

    assertThat(session.flushInOrder(Duration.ofSeconds(30))).isFalse();
    assertThat(broker.acked).containsExactly("m0");

    eventually(() -> assertThat(session.flushInOrder(Duration.ofMillis(20))).isTrue());
    assertThat(broker.acked).containsExactly("m0", "m2");
  }

  @Test
  void aNewSubscriptionKeepsWhatIsHeldAndSendsTheAcksThatWereKeptBack() throws IOException {
    broker.publish("a", "b", "c");
    assertThat(session.holdsCarryOver()).isFalse();
    session.quiesce(PATIENCE.multipliedBy(2));
    session.finish(2);
    session.flush();
    session.flushInOrder(Duration.ZERO);
    assertThat(broker.acked).isEmpty();

    session.subscribe(1);
    assertThat(broker.frames).containsExactly("consume 3", "cancel", "ack 2", "consume 1");

    broker.publish("d");
    session.finish(1);
    assertThat(session.holdsCarryOver()).isTrue();
    session.finish(3);
    assertThat(session.holdsCarryOver()).isFalse();
    session.flush();
    assertThat(broker.acked).containsExactly("b", "a", "c");
  }

  @Test
  void quiescingWaitsUntilThePrefetchIsFull() {
    broker.publish("a", "b");
    CompletableFuture<Void> quiet =
        CompletableFuture.runAsync(() -> session.quiesce(LONG), InMemory::start);
    stays(() -> assertThat(quiet).isNotDone());

    session.finish(1);
    broker.publish("c");

    assertThat(quiet).succeedsWithin(PATIENCE);
  }

  @Test
  void aMessageIsHandedBackOnceAndNeverAfterItIsFinished() throws IOException {
    broker.publish("a", "b", "c");
    session.cancel();
    session.finish(1);
    session.finish(3);

    LongStream.of(1, 2, 2).forEach(session::handBack);
    session.flush();

    assertThat(broker.acked).containsExactly("a", "c");
    assertThat(broker.ready()).containsExactly("b");
  }

  @Test
  void noAckCoversAMessageWhoseNackFailed() {
    broker.publish("a", "b", "c");
    broker.failNext("basicNack");
    session.handBack(1);
    session.finish(2);
    session.finish(3);

    session.flush();

    assertThat(broker.acked).isEmpty();
    assertThat(session.isOpen()).isFalse();
  }

  @Test
  void anAckThatFailsEndsTheSessionAndItsDeliveries() {
    broker.publish("a", "b");
    assertThat(deliveries.get(1).isHeld()).isTrue();
    broker.failNext("basicAck");
    session.finish(1);

    session.flush();

    assertThat(deliveries.get(1).isHeld()).isFalse();
    assertThat(List.of(session.prefetch(), session.unfinished())).containsOnly(0);
    assertThat(session.lossReason()).contains("lost the channel", "broken pipe");
  }

  @Test
  void aChannelThatTheBrokerClosesIsReported() {
    broker.closeChannels();

    assertThat(wakes).hasValue(1);
    assertThat(session.isOpen()).isFalse();
    assertThat(session.lossReason()).isEqualTo("lost the channel: consumer timeout");
  }

  @Test
  void aLostConnectionEndsTheSession() {
    session.link().sever("silence");

    assertThat(session.isOpen()).isFalse();
    assertThat(session.lossReason()).isEqualTo("lost the connection: silence");
  }

  @Test
  void onlyACancelOfThePresentSubscriptionEndsIt() {
    broker.cancelOldSubscription();
    assertThat(session.prefetch()).isEqualTo(3);

    broker.cancelSubscriptions();

    assertThat(session.prefetch()).isZero();
    assertThat(session.isOpen()).isTrue();
    assertThat(wakes).hasValue(2);
  }

  @Test
  void aDeliveryThatCrossesTheCancelIsStillTaken() throws IOException {
    session.cancel();
    broker.deliverLate("late");

    assertThat(deliveries).hasSize(1);
    assertThat(session.unfinished()).isOne();
  }

  @Test
  void aCancelThatFailsMattersOnlyIfTheChannelIsGone() throws IOException {
    broker.failNext("basicCancel");
    session.cancel();
    broker.cancelSubscriptions();
    session.subscribe(3);

    broker.before(
        "basicCancel",
        () -> {
          broker.closeChannels();
          throw new IOException("closed");
        });

    assertThatThrownBy(session::cancel).isInstanceOf(IOException.class);
  }

  @Test
  void closingReturnsWhatIsHeld() {
    broker.publish("a");

    session.close();

    assertThat(broker.ready()).containsExactly("a");
  }
}
