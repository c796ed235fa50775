package dev.harrier.consumer.internal.lifecycle;

import static dev.harrier.consumer.internal.link.FakeBroker.eventually;
import static dev.harrier.consumer.internal.link.FakeBroker.hostOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.internal.link.AmqpConnection;
import dev.harrier.consumer.internal.link.Connector;
import dev.harrier.consumer.internal.link.FakeBroker;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.work.ConsumerChannel;
import dev.harrier.consumer.internal.work.InMemory;
import java.time.Duration;
import java.util.List;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Test;

class QuorumWatchTest extends InMemory {
  private static final Duration SILENCE = Duration.ofMillis(60);
  private static final List<String> HOSTS = List.of("a", "b", "c");

  private QuorumWatch watch = new QuorumWatch(ConsumerConfigs.usual(), broker.connector);
  private ConsumerChannel channel;
  private AmqpConnection first;

  @Test
  void aNodeThatGivesNoAnswerIsLeftForTheOneThatDoesAndPublishesFollow() {
    consumeFrom(HOSTS);
    try (Connector publishing = broker.secondConnector()) {
      publishing.follow(broker.connector);
      assertThat(hostOf(publishing.await(FakeBroker.PATIENCE))).isEqualTo(hostOf(first));
      String serving = HOSTS.get((HOSTS.indexOf(hostOf(first)) + 1) % HOSTS.size());
      HOSTS.stream().filter(host -> !host.equals(serving)).forEach(broker.cutOff::add);

      observeUntil(() -> assertThat(first.isOpen()).isFalse());

      assertThat(first.lossReason()).isEqualTo("its node cannot reach queue orders");
      assertThat(hostOf(broker.link())).isEqualTo(serving);
      assertThat(broker.link().isFailover()).isTrue();
      eventually(
          () -> assertThat(hostOf(publishing.await(FakeBroker.PATIENCE))).isEqualTo(serving));
    }
  }

  @Test
  void whileNoNodeAnswersItStaysAndKeepsLooking() {
    consumeFrom(HOSTS);
    broker.cutOff.addAll(HOSTS);

    observeUntil(() -> assertThat(broker.dialled).hasSizeGreaterThan(4));

    assertThat(watch.doubts(first)).isTrue();
    assertThat(broker.link()).isSameAs(first);
  }

  @Test
  void aDeliveryDuringTheSearchEndsIt() {
    consumeFrom(HOSTS);
    broker.cutOff.add(hostOf(first));
    broker.before("basicConsume", () -> broker.publish("late"));

    watch.observe(channel);
    watch.checkNow(channel);

    eventually(() -> assertThat(watch.doubts(first)).isFalse());
    assertThat(channel.received()).isOne();
    assertThat(broker.link()).isSameAs(first);
  }

  @Test
  void anIdleQueueIsProbedEverMoreSeldom() {
    broker.listNodes(Duration.ofMillis(150), "a", "b");
    subscribe();

    observeUntil(() -> assertThat(broker.probes).hasValue(3));
    observeFor(Duration.ofMillis(300));

    assertThat(broker.probes).hasValue(3);
    assertThat(broker.link()).isSameAs(first);
  }

  @Test
  void aSingleNodeIsNeverProbed() {
    consumeFrom(List.of("a"));
    watch.onTimeout(first);

    assertNoProbe();
  }

  @Test
  void aFullConsumerIsNotProbed() {
    broker.publish("held", "held too", "waits");
    consumeFrom(HOSTS);

    assertNoProbe();
  }

  @Test
  void anOrderedConsumerIsNeverProbed() {
    ConsumerConfig usual = ConsumerConfigs.usual();
    watch =
        new QuorumWatch(
            new ConsumerConfig(
                usual.identity(), null, usual.prefetch(), usual.retry(), LONG, false, true),
            broker.connector);
    consumeFrom(HOSTS);

    assertNoProbe();
  }

  @Test
  void aRefusalIsNoPartitionAndIsNotAskedForAgain() {
    broker.refusesProbes = true;
    broker.listNodes(Duration.ofMillis(150), "a", "b");
    subscribe();

    observeUntil(() -> assertThat(broker.probes).hasValue(1));
    observeFor(Duration.ofMillis(400));

    assertThat(broker.probes).hasValue(1);
    assertThat(broker.link()).isSameAs(first);
  }

  private void consumeFrom(List<String> hosts) {
    broker.listNodes(SILENCE, hosts.toArray(String[]::new));
    subscribe();
  }

  private void subscribe() {
    channel = subscribe(2, delivery -> {});
    first = channel.link();
    endings.push(broker.cutOff::clear);
  }

  private void assertNoProbe() {
    observeFor(SILENCE.multipliedBy(3));
    assertThat(broker.probes).hasValue(0);
  }

  private void observeFor(Duration time) {
    Deadline end = Deadline.after(time);
    observeUntil(() -> assertThat(end.passed()).isTrue());
  }

  private void observeUntil(ThrowingRunnable assertion) {
    eventually(
        () -> {
          watch.observe(channel);
          assertion.run();
        });
  }
}
