package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.wire.Link;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Repeats and reordering that the library can avoid even with no inbox. */
class NoNeedlessRepeatsIT extends RigTestBase {
  private final List<String> effects = new CopyOnWriteArrayList<>();

  @Test
  void deliveriesOfADeadConnectionAreNotStarted() {
    Link wire = rig.amqpWire();
    rig.declarePlain();
    rig.publish(ids(0, 80));
    QueueConsumer consumer =
        rig.brokerVia(wire)
            .consumer(QUEUE)
            .onChange(rig.events::add)
            .start(
                Inbox.none(),
                message -> {
                  if (effects.size() == 10) {
                    wire.network().stall();
                  }
                  work(message, 60);
                });
    eventually(() -> assertThat(rig.states()).contains(State.RECOVERING));
    assertThat(effects).hasSize(11);

    wire.network().resume();

    eventually(() -> assertThat(effects).hasSameElementsAs(ids(0, 80)));
    rig.awaitIdle(consumer);
    assertThat(effects)
        .as("the running one, and an ack that the stall overtook")
        .hasSizeLessThanOrEqualTo(82);
  }

  @ParameterizedTest
  @CsvSource({"quorum, 30000", "quorum, 400", "classic, 30000", "classic, 400"})
  void aDrainKeepsSingleActiveConsumersOrder(String type, int deadlineMillis) {
    Map<String, Object> arguments =
        new HashMap<>(Map.of("x-queue-type", type, "x-single-active-consumer", true));
    if (type.equals("quorum")) {
      arguments.put("x-delivery-limit", 20);
    }
    rig.amqp(channel -> channel.queueDeclare(QUEUE, true, false, false, arguments));
    QueueConsumer active = start(Duration.ofMillis(deadlineMillis));
    start(PATIENCE);
    rig.publish(ids(0, 200));
    eventually(() -> assertThat(effects).isNotEmpty());

    active.close();

    eventually(() -> assertThat(effects).hasSizeGreaterThanOrEqualTo(200));
    assertThat(effects).isEqualTo(ids(0, 200));
    assertThat(active.stats().applied()).isBetween(1L, 199L);
  }

  @Test
  void startingOnABacklogKeepsSingleActiveConsumersOrder() {
    rig.declareQuorum(Map.of("x-single-active-consumer", true, "x-delivery-limit", 20));
    rig.publish(ids(0, 150));

    for (int i = 0; i < 3; i++) {
      rig.broker().consumer(QUEUE).start(Inbox.none(), message -> work(message, 10));
    }

    eventually(() -> assertThat(effects).hasSizeGreaterThanOrEqualTo(150));
    assertThat(effects).isEqualTo(ids(0, 150));
  }

  private QueueConsumer start(Duration drainDeadline) {
    return rig.broker()
        .consumer(QUEUE)
        .drainDeadline(drainDeadline)
        .start(Inbox.none(), message -> work(message, 10))
        .await(State.ONLINE, PATIENCE);
  }

  private void work(Message message, int millis) throws InterruptedException {
    Thread.sleep(millis);
    effects.add(message.id());
  }
}
