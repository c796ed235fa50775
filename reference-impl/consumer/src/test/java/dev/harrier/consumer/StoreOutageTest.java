package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.wire.Link;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class StoreOutageTest extends RigTestBase {
  @OnBothQueueTypes
  void whileRedisIsDownNothingIsAckedAndNoRetryIsUsed(QueueType type) {
    Link wire = rig.redisWire();
    AtomicBoolean down = new AtomicBoolean(true);
    AtomicBoolean pastItsFailures = new AtomicBoolean();
    wire.network().refuse();
    QueueConsumer consumer =
        rig.consumer(rig.broker(rig.amqpUrl(), rig.redisUrl(wire)), type)
            .concurrency(2)
            .start(
                Inbox.redis(),
                message -> {
                  if (message.id().equals("m1")) {
                    if (down.get()) {
                      throw new IllegalStateException("the handler's own read of Redis failed");
                    }
                    pastItsFailures.set(true);
                  }
                  return APPEND.handle(message);
                });
    rig.publish(ids(0, 20));
    eventually(() -> assertThat(consumer.problem().orElse("")).startsWith("Redis at"));
    eventually(() -> assertThat(consumer.stats().stalled()).isGreaterThan(Duration.ofMillis(500)));
    assertThat(consumer.stats().held()).isEqualTo(20);
    assertThat(consumer.isLive()).isTrue();
    assertThat(consumer.isReady()).isFalse();

    // A handler that fails just as Redis returns cannot be told from one that fails by itself.
    down.set(false);
    eventually(() -> assertThat(pastItsFailures).isTrue());
    wire.network().accept();

    rig.assertEffects(consumer, ids(0, 20));
    assertThat(consumer.stats().received()).isEqualTo(20);
    eventually(() -> assertThat(consumer.isReady()).isTrue());
  }

  @Test
  void aCommitThatTimesOutAndLandsLateIsNotRepeated() {
    Link wire = rig.redisWire();
    QueueConsumer consumer =
        rig.consumer(rig.broker(rig.amqpUrl(), rig.redisUrl(wire)), QueueType.QUORUM)
            .start(Inbox.redis(), APPEND);
    rig.publish("m0");
    rig.assertEffects(consumer, ids(0, 1));

    wire.network().stall();
    rig.publish(ids(1, 10));
    eventually(() -> assertThat(consumer.problem().orElse("")).contains("timed out"));
    wire.network().resume();

    rig.assertEffects(consumer, ids(0, 10));
    assertThat(consumer.stats().received()).isEqualTo(10);
  }

  @Test
  void losingPresenceStopsNothingAndItsAuditEventsArriveLater() {
    Link wire = rig.redisWire();
    wire.network().refuse();
    QueueConsumer consumer =
        rig.consumer(rig.broker(rig.amqpUrl(), rig.redisUrl(wire)), QueueType.CLASSIC)
            .start(Inbox.none(), message -> {});
    rig.publish(ids(0, 10));
    eventually(() -> assertThat(consumer.stats().applied()).isEqualTo(10));
    assertThat(consumer.isReady()).isTrue();
    Roster roster = rig.own(Roster.open(rig.redisUrl(wire)));
    assertThatThrownBy(roster::instances).isInstanceOf(UnavailableException.class);

    wire.network().accept();

    eventually(() -> assertThat(roster.audit(5)).map(AuditEvent::to).containsExactly(State.ONLINE));
  }
}
