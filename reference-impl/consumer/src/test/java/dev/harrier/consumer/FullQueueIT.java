package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;

class FullQueueIT extends RigTestBase {
  @OnBothQueueTypes
  void aCopyThatAFullQueueRefusesWaitsInTheDelayQueue(QueueType type) {
    Broker broker = rig.broker();
    broker.declare(type.spec(QUEUE).withMaxLength(1));
    rig.publish("fails");
    QueueConsumer consumer =
        broker
            .consumer(QUEUE)
            .prefetch(Prefetch.fixed(1))
            .start(
                Inbox.none(),
                message -> {
                  gate.await();
                  if (message.id().equals("fails")) {
                    throw new IllegalStateException();
                  }
                });
    eventually(() -> assertThat(consumer.stats().held()).isOne());
    Publisher filler =
        broker.publisher(
            Destination.queue(QUEUE), Confirms.single().withDeadline(Duration.ofMillis(300)));
    eventually(() -> assertThat(filler.publish(Outgoing.of("")).isConfirmed()).isFalse());

    gate.countDown();

    eventually(() -> assertThat(rig.takeIds(QUEUE + ".retry.10000ms")).containsExactly("fails"));
    eventually(() -> assertThat(consumer.stats().applied()).isPositive());
  }
}
