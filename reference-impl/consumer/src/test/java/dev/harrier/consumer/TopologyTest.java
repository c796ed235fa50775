package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.GetResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TopologyTest extends RigTestBase {
  @OnBothQueueTypes
  void anExpiredMessageIsDeadLettered(QueueType type) {
    rig.broker().declare(type.spec(QUEUE).withTtl(Duration.ofMillis(50)).withMaxBytes(1 << 20));
    rig.publish(ids(0, 5));

    eventually(() -> assertThat(rig.ready(QUEUE + ".dead")).isEqualTo(5));
  }

  @Test
  void aMessageThatKeepsComingBackIsDeadLetteredAtTheLimit() {
    assertThat(QueueSpec.quorum(QUEUE).arguments()).containsEntry("x-delivery-limit", 100L);
    rig.broker().declare(QueueSpec.quorum(QUEUE).withDeliveryLimit(2));
    rig.publish("a");

    for (int crash = 0; crash < 3; crash++) {
      eventually(
          () ->
              assertThat(rig.<GetResponse>amqp(channel -> channel.basicGet(QUEUE, false)))
                  .isNotNull());
    }

    eventually(() -> assertThat(rig.ready(QUEUE + ".dead")).isOne());
  }

  @OnBothQueueTypes
  void aClashNamesTheArgument(QueueType type) {
    Broker broker = rig.broker();
    broker.declare(type.spec(QUEUE));

    assertThatThrownBy(() -> broker.declare(type.spec(QUEUE).withMaxLength(5)))
        .isInstanceOf(RefusedException.class)
        .hasMessageContainingAll("orders", "'x-max-length'");
  }

  @OnBothQueueTypes
  void onlyEmptyAndUnusedQueuesAreRetiredAndShutdownDeletesNone(QueueType type) {
    Broker broker = rig.broker();
    Stream.of("empty", "full", "filled-meanwhile").forEach(name -> broker.declare(type.spec(name)));
    rig.publish("full", List.of("a"));
    rig.consumer(broker, type).start(Inbox.redis(), APPEND).await(State.ONLINE, PATIENCE);

    CompletableFuture<List<String>> retired =
        broker.retire(Duration.ofSeconds(2), "empty", "full", "filled-meanwhile", QUEUE, "missing");
    rig.publish("filled-meanwhile", List.of("b"));

    assertThat(retired).succeedsWithin(PATIENCE).isEqualTo(List.of("empty"));
    assertThat(rig.states()).containsExactly(State.ONLINE);
    broker.close();
    assertThat(rig.sandbox.queues())
        .map(queue -> queue.name())
        .contains("full", "filled-meanwhile", QUEUE, QUEUE + ".parked", QUEUE + ".retry.10000ms")
        .doesNotContain("empty");
  }
}
