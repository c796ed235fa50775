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

class ConsumerChannelTest extends InMemory {
  private final List<Delivery> deliveries = new CopyOnWriteArrayList<>();
  private final ConsumerChannel channel = subscribe(3, deliveries::add);

  @Test
  void itHoldsNoMoreThanItsPrefetchAndAcksOnlyWhatIsFinished() {
    broker.publish("a", "b", "c", "d");
    assertThat(List.of(channel.prefetch(), channel.limit(), channel.unfinished())).containsOnly(3);
    assertThat(channel.link()).isSameAs(broker.link());

    channel.finish(2);
    channel.flush();

    assertThat(broker.frames).containsExactly("consume 3", "ack 2");
    assertThat(deliveries)
        .extracting(each -> each.message().id())
        .containsExactly("a", "b", "c", "d");
    assertThat(channel.received()).isEqualTo(4);
  }

  @Test
  void whatFinishesEarlyWaitsForTheOneBeforeItOnlySoLong() {
    broker.publish(ids(5));
    channel.finish(1);
    channel.finish(3);

    assertThat(channel.flushInOrder(Duration.ofSeconds(30))).isFalse();
    assertThat(broker.acked).containsExactly("m0");

    eventually(() -> assertThat(channel.flushInOrder(Duration.ofMillis(20))).isTrue());
    assertThat(broker.acked).containsExactly("m0", "m2");
  }

  @Test
  void aNewSubscriptionKeepsWhatIsHeldAndSendsTheAcksThatWereKeptBack() throws IOException {
    broker.publish("a", "b", "c");
    assertThat(channel.holdsCarryOver()).isFalse();
    channel.quiesce(PATIENCE.multipliedBy(2));
    channel.finish(2);
    channel.flush();
    channel.flushInOrder(Duration.ZERO);
    assertThat(broker.acked).isEmpty();

    channel.subscribe(1);
    assertThat(broker.frames).containsExactly("consume 3", "cancel", "ack 2", "consume 1");

    broker.publish("d");
    channel.finish(1);
    assertThat(channel.holdsCarryOver()).isTrue();
    channel.finish(3);
    assertThat(channel.holdsCarryOver()).isFalse();
    channel.flush();
    assertThat(broker.acked).containsExactly("b", "a", "c");
  }

  @Test
  void quiescingWaitsUntilThePrefetchIsFull() {
    broker.publish("a", "b");
    CompletableFuture<Void> quiet =
        CompletableFuture.runAsync(() -> channel.quiesce(LONG), InMemory::start);
    stays(() -> assertThat(quiet).isNotDone());

    channel.finish(1);
    broker.publish("c");

    assertThat(quiet).succeedsWithin(PATIENCE);
  }

  @Test
  void aMessageIsHandedBackOnceAndNeverAfterItIsFinished() throws IOException {
    broker.publish("a", "b", "c");
    channel.cancel();
    channel.finish(1);
    channel.finish(3);

    LongStream.of(1, 2, 2).forEach(channel::handBack);
    channel.flush();

    assertThat(broker.acked).containsExactly("a", "c");
    assertThat(broker.ready()).containsExactly("b");
  }

  @Test
  void noAckCoversAMessageWhoseNackFailed() {
    broker.publish("a", "b", "c");
    broker.failNext("basicNack");
    channel.handBack(1);
    channel.finish(2);
    channel.finish(3);

    channel.flush();

    assertThat(broker.acked).isEmpty();
    assertThat(channel.isOpen()).isFalse();
  }

  @Test
  void anAckThatFailsEndsTheChannelAndItsDeliveries() {
    broker.publish("a", "b");
    assertThat(deliveries.get(1).isHeld()).isTrue();
    broker.failNext("basicAck");
    channel.finish(1);

    channel.flush();

    assertThat(deliveries.get(1).isHeld()).isFalse();
    assertThat(List.of(channel.prefetch(), channel.unfinished())).containsOnly(0);
    assertThat(channel.lossReason()).contains("lost the channel", "broken pipe");
  }

  @Test
  void aChannelThatTheBrokerClosesIsReported() {
    broker.closeChannels();

    assertThat(wakes).hasValue(1);
    assertThat(channel.isOpen()).isFalse();
    assertThat(channel.lossReason()).isEqualTo("lost the channel: consumer timeout");
  }

  @Test
  void aLostConnectionEndsTheChannel() {
    channel.link().sever("silence");

    assertThat(channel.isOpen()).isFalse();
    assertThat(channel.lossReason()).isEqualTo("lost the connection: silence");
  }

  @Test
  void onlyACancelOfThePresentSubscriptionEndsIt() {
    broker.cancelOldSubscription();
    assertThat(channel.prefetch()).isEqualTo(3);

    broker.cancelSubscriptions();

    assertThat(channel.prefetch()).isZero();
    assertThat(channel.isOpen()).isTrue();
    assertThat(wakes).hasValue(2);
  }

  @Test
  void aDeliveryThatCrossesTheCancelIsStillTaken() throws IOException {
    channel.cancel();
    broker.deliverLate("late");

    assertThat(deliveries).hasSize(1);
    assertThat(channel.unfinished()).isOne();
  }

  @Test
  void aCancelThatFailsMattersOnlyIfTheChannelIsGone() throws IOException {
    broker.failNext("basicCancel");
    channel.cancel();
    broker.cancelSubscriptions();
    channel.subscribe(3);

    broker.before(
        "basicCancel",
        () -> {
          broker.closeChannels();
          throw new IOException("closed");
        });

    assertThatThrownBy(channel::cancel).isInstanceOf(IOException.class);
  }

  @Test
  void closingReturnsWhatIsHeld() {
    broker.publish("a");

    channel.close();

    assertThat(broker.ready()).containsExactly("a");
  }
}
