package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BeingSeenTest extends RigTestBase {
  private final Roster roster = rig.own(Roster.open(rig.redisUrl()));

  @Test
  void presenceShowsChangesWithinASecondAndComesBackAfterExpiry() {
    Broker broker =
        rig.own(
            Broker.builder().uris(rig.amqpUrl()).redis(rig.redisUrl()).version("2.3.1").build());
    QueueConsumer consumer =
        rig.consumer(broker, QueueType.QUORUM).instance("c1").start(Inbox.redis(), APPEND);
    rig.publish("a");
    eventually(
        () ->
            assertThat(roster.instances())
                .map(p -> p.state() + " " + p.identity().version() + " " + p.applied())
                .containsExactly("ONLINE 2.3.1 1"));
    assertThat(rig.<Set<String>>redis(jedis -> jedis.keys("harrier:presence:*")))
        .containsExactly("harrier:presence:orders:c1");
    assertThat(rig.<Long>redis(jedis -> jedis.pttl("harrier:presence:orders:c1")))
        .isBetween(1L, 4200L);

    rig.redis(jedis -> jedis.del("harrier:presence:orders:c1", "harrier:roster"));
    eventually(() -> assertThat(roster.instances()).hasSize(1));

    consumer.goOffline("ops", "maintenance");
    consumer.await(State.OFFLINE, PATIENCE);
    assertSeenWithinASecond(State.OFFLINE);
    consumer.close();
    assertSeenWithinASecond();
  }

  @Test
  void aWedgedConsumerDropsOutWhileAnIdleOneStays() {
    Broker broker = rig.broker();
    Semaphore deaf = new Semaphore(0);
    broker.consumer(QueueSpec.classic("quiet")).instance("idle").start(Inbox.redis(), APPEND);
    QueueConsumer wedged =
        rig.consumer(broker, QueueType.CLASSIC)
            .instance("wedged")
            .handlerTimeout(Duration.ofMillis(300))
            .start(Inbox.none(), message -> deaf.acquireUninterruptibly());
    eventually(() -> assertThat(roster.instances()).hasSize(2));

    rig.publish("a");

    eventually(
        () ->
            assertThat(roster.instances())
                .map(p -> p.identity().instance())
                .containsExactly("idle"));
    assertThat(wedged.isLive()).isFalse();
    assertThat(wedged.problem()).contains("a handler is stuck");
    deaf.release(100);
    eventually(() -> assertThat(roster.instances()).hasSize(2));
  }

  @Test
  void eachChangeReachesListenersTheLogAndACappedStream() throws IOException {
    rig.redis(
        jedis ->
            jedis.eval(
                "for i = 1, 10000 do redis.call('XADD', 'harrier:audit', '*', 'old', i) end"));
    QueueConsumer consumer =
        rig.consumer(QueueType.QUORUM).start(Inbox.none(), message -> Thread.sleep(5));
    rig.publish("a");
    eventually(() -> assertThat(consumer.stats().applied()).isOne());
    eventually(() -> assertThat(consumer.stats().queueDepth()).isZero());

    consumer.degrade("ops", "disk is slow");

    eventually(() -> assertThat(roster.audit(1).toString()).contains("disk is slow"));
    AuditEvent event = roster.audit(1).get(0);
    eventually(
        () ->
            assertThat(rig.events)
                .last()
                .usingRecursiveComparison()
                .ignoringFields("load.meanHandling")
                .isEqualTo(event));
    assertThat(event.operator()).isEqualTo("ops");
    assertThat(event.identity().pid()).isEqualTo(ProcessHandle.current().pid());
    assertThat(event.load().meanHandling()).isGreaterThanOrEqualTo(Duration.ofMillis(5));
    assertThat(rig.<Long>redis(jedis -> jedis.xlen("harrier:audit"))).isEqualTo(10_000);
    assertThat(Files.readAllLines(Rig.LOG))
        .filteredOn(line -> line.contains("reason=disk is slow"))
        .singleElement()
        .asString()
        .contains(
            "timeMillis=" + event.time().toEpochMilli(),
            "instance=" + consumer.instance(),
            "address=",
            "pid=",
            "operator=ops",
            "queueDepth=0",
            "meanHandlingMicros=",
            "cpu=",
            "to=degraded");
  }

  @Test
  void namesTellHostProcessAndStartTimeAndAreUnique() {
    Broker broker = rig.broker();
    Stream.of(1, 2)
        .forEach(
            i ->
                rig.consumer(broker, QueueType.CLASSIC)
                    .start(Inbox.redis(), APPEND)
                    .await(State.ONLINE, PATIENCE));
    String name =
        "[^:]+:" + ProcessHandle.current().pid() + ":\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}Z:\\w+-\\d+";

    assertThat(rig.connections()).singleElement().asString().matches("amqp/consume@" + name);
    eventually(
        () ->
            assertThat(
                    Rig.stack()
                        .management()
                        .get("consumers/{}", rig.sandbox.vhost())
                        .findValuesAsText("consumer_tag"))
                .hasSize(2)
                .doesNotHaveDuplicates()
                .allMatch(tag -> tag.matches(name)));
  }

  @Test
  void whileDrainingItIsLiveAndNotReady() throws IOException {
    QueueConsumer consumer =
        rig.consumer(QueueType.QUORUM).start(Inbox.redis(), gated()).await(State.ONLINE, PATIENCE);
    HealthEndpoint health =
        rig.own(HealthEndpoint.start(new InetSocketAddress("127.0.0.1", 0), consumer));
    MeterRegistry meters = new SimpleMeterRegistry();
    new ConsumerMeters(consumer).bindTo(meters);
    rig.publish("a", "a");
    eventually(() -> assertThat(meters.get("harrier.consumer.held").gauge().value()).isEqualTo(2));
    assertThat(liveAndReady(health)).containsExactly(200, 200);

    consumer.stop("ops", "deploy");
    assertThat(liveAndReady(health)).containsExactly(200, 503);
    assertThat(meters.get("harrier.consumer.state").tag("state", "draining").gauge().value())
        .isOne();

    gate.countDown();
    consumer.close();
    assertThat(liveAndReady(health)).containsExactly(503, 503);
    assertThat(
            meters.get("harrier.consumer.duplicates").tag("queue", QUEUE).functionCounter().count())
        .isOne();
  }

  private void assertSeenWithinASecond(State... states) {
    assertThat(
            Rig.timed(
                () ->
                    eventually(
                        () ->
                            assertThat(roster.instances())
                                .map(Presence::state)
                                .containsExactly(states))))
        .isLessThan(Duration.ofSeconds(1));
  }

  private static List<Integer> liveAndReady(HealthEndpoint health) throws IOException {
    List<Integer> codes = new ArrayList<>();
    for (String path : List.of("/live", "/ready")) {
      URI uri = URI.create("http://127.0.0.1:" + health.address().getPort() + path);
      codes.add(((HttpURLConnection) uri.toURL().openConnection()).getResponseCode());
    }
    return codes;
  }
}
