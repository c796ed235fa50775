package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.wire.Link;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class ClaimsTest extends RigTestBase {
  private final List<String> calls = new CopyOnWriteArrayList<>();

  @OnBothQueueTypes
  void aDuplicateWaitsForAHandlerThatOutlastsItsLeaseWhileOthersPass(QueueType type) {
    QueueConsumer consumer =
        rig.consumer(type)
            .concurrency(2)
            .start(
                Inbox.claims(Duration.ofSeconds(1)),
                (message, key) -> {
                  calls.add(message.id());
                  if (message.id().equals("slow")) {
                    gate.await();
                  }
                });
    rig.publish("slow", "slow", "other");
    eventually(() -> assertThat(consumer.stats().applied()).isOne());
    eventually(() -> assertThat(consumer.stats().stalled()).isGreaterThan(Duration.ofMillis(1500)));
    assertThat(consumer.stats().held()).isEqualTo(2);
    gate.countDown();

    rig.awaitIdle(consumer);
    assertThat(calls).containsExactlyInAnyOrder("slow", "other");
  }

  @Test
  void aCrashedHoldersClaimRunsOutAndRetriesShareOneKey() {
    rig.redis(jedis -> jedis.psetex("harrier:claim:v1:orders:a", 700, "a-dead-holder"));
    QueueConsumer consumer =
        rig.consumer(QueueType.QUORUM)
            .start(
                Inbox.claims(),
                (message, key) -> {
                  calls.add(key);
                  if (message.attempt() == 1) {
                    throw new IOException("502");
                  }
                });
    rig.publish("a");

    eventually(() -> assertThat(consumer.stats().applied()).isOne());
    // The key is a stored format: whoever performed the effect remembers it across releases.
    assertThat(calls)
        .hasSize(2)
        .containsOnly(
            UUID.nameUUIDFromBytes("harrier:claim:v1:orders:a".getBytes(UTF_8)).toString());
  }

  @Test
  void aHandlerThatIgnoresItsTimeoutKeepsItsClaimWhileItRuns() {
    Semaphore deaf = new Semaphore(0);
    Broker broker = rig.broker();
    QueueConsumer consumer =
        rig.consumer(broker, QueueType.QUORUM)
            .handlerTimeout(Duration.ofMillis(200))
            .retry(Retry.defaults().withImmediate(2).withDelayed(0))
            .start(
                Inbox.claims(Duration.ofSeconds(1)),
                (message, key) -> {
                  calls.add(key);
                  deaf.acquireUninterruptibly();
                });

    rig.publish("a");

    eventually(() -> assertThat(consumer.stats().parked()).isOne());
    deaf.release();
    broker.parked(QUEUE).replay(each -> true);
    eventually(() -> assertThat(consumer.stats().duplicates()).isOne());
    assertThat(calls).hasSize(1);
  }

  @Test
  void anOutageAfterTheEffectDoesNotRepeatIt() {
    Link wire = rig.redisWire();
    QueueConsumer consumer =
        rig.consumer(rig.broker(rig.amqpUrl(), rig.redisUrl(wire)), QueueType.QUORUM)
            .start(
                Inbox.claims(),
                (message, key) -> {
                  calls.add(key);
                  wire.network().refuse();
                });
    rig.publish("a");
    eventually(() -> assertThat(consumer.stats().stalled()).isGreaterThan(Duration.ofMillis(500)));

    eventually(() -> assertThat(consumer.problem().orElse("")).startsWith("Redis at"));
    wire.network().accept();
    rig.awaitIdle(consumer);
    assertThat(calls).hasSize(1);
  }
}
