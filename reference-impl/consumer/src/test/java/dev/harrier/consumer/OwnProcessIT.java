package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.AMQP_ONLY;
import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.process.Child;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.stack.store.redis.RedisSpace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The library in a JVM of its own, with only the jars that it requires. */
class OwnProcessIT extends RigTestBase {

  private static final String WITH_REDIS = AMQP_ONLY + "|jedis|redis-authx-core|commons-pool2";

  @TempDir Path folder;
  private final Roster roster = rig.own(Roster.open(rig.redisUrl()));

  /** Forwards each message, with no Redis. */
  public static final class Forwarder {
    public static void main(String[] args) {
      Broker broker =
          Broker.builder().settings(SettingsSource.environment()).build().drainOnShutdown();
      Publisher out = broker.publisher(Destination.queue("out"));
      broker
          .consumer("orders")
          .start(
              Inbox.none(),
              message -> out.publish(Outgoing.of(message.body()).withId(message.id())).orThrow());
    }
  }

  @OnBothQueueTypes
  void sigtermDrainsWithNoRedisOnTheClassPath(QueueType type) throws Exception {
    Stream.of(QUEUE, "out").forEach(queue -> rig.broker().declare(type.spec(queue)));
    rig.publish(ids(0, 3000));
    Child child = start(Forwarder.class, AMQP_ONLY);
    eventually(() -> assertThat(rig.ready("out")).as(child.tail(10)).isPositive());

    child.signal(Signal.TERM);

    assertThat(child.awaitExit(PATIENCE)).isTrue();
    assertThat(child.tail(20)).contains("to=stopped reason=the JVM is shutting down");
    assertThat(rig.ready("out") + rig.ready(QUEUE)).isEqualTo(3000);
  }

  @Test
  void theManualsFirstExampleWorksAndItsDeathShowsWithinFiveSeconds() throws Exception {
    Child child = start(OrderService.class, WITH_REDIS);
    eventually(
        () ->
            assertThat(roster.instances())
                .as(child.tail(10))
                .map(Presence::state)
                .containsExactly(State.ONLINE));
    rig.publish("a", "a", "b");
    eventually(
        () ->
            assertThat(rig.<List<String>>redis(jedis -> jedis.lrange("paid", 0, -1)))
                .containsExactly("a", "b"));

    child.signal(Signal.KILL);

    assertThat(Rig.timed(() -> eventually(() -> assertThat(roster.instances()).isEmpty())))
        .isLessThan(Duration.ofSeconds(5));
  }

  @Test
  void aPausePastTheHeartbeatRepeatsNothing() throws Exception {
    rig.broker().declare(QueueSpec.quorum(QUEUE));
    Child child = start(OrderService.class, WITH_REDIS);
    eventually(() -> assertThat(rig.consumers(QUEUE)).isOne());

    child.signal(Signal.STOP);
    rig.publish(ids(0, 300));
    eventually(() -> assertThat(rig.consumers(QUEUE)).isZero());
    child.signal(Signal.CONT);

    eventually(() -> assertThat(rig.sandbox.queues()).allMatch(queue -> queue.total() == 0));
    assertThat(rig.<List<String>>redis(jedis -> jedis.lrange("paid", 0, -1)))
        .containsExactlyInAnyOrderElementsOf(ids(0, 300));
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "it needs a second loopback address")
  void namesWithUnderscoresAreFollowedWithinFiveSecondsOfAMove() throws Exception {
    Path hosts = Files.writeString(folder.resolve("hosts"), "127.0.0.2 my_mq my_redis\n");
    List<String> urls = List.of(rig.amqpUrl(), rig.redisUrl());
    List<ServerSocket> formerServers = new ArrayList<>();
    for (String url : urls) {
      ServerSocket former =
          rig.own(
              new ServerSocket(URI.create(url).getPort(), 5, InetAddress.getByName("127.0.0.2")));
      former.setSoTimeout((int) PATIENCE.toMillis());
      formerServers.add(former);
    }
    Child child =
        start(
            OrderService.class,
            WITH_REDIS,
            urls.get(0).replace("127.0.0.1", "my_mq"),
            urls.get(1).replace("127.0.0.1", "my_redis"),
            "-Djdk.net.hosts.file=" + hosts);
    for (ServerSocket former : formerServers) {
      former.accept().close();
      former.close();
    }

    Files.writeString(hosts, "127.0.0.1 my_mq my_redis\n");

    Duration untilOnline =
        Rig.timed(
            () ->
                eventually(
                    () ->
                        assertThat(roster.instances())
                            .as(child.tail(10))
                            .map(Presence::state)
                            .containsExactly(State.ONLINE)));
    assertThat(untilOnline).isLessThan(Duration.ofSeconds(5));
  }

  @Test
  void redissTakesOnlyACertificateThatNamesTheHost() throws Exception {
    Certificates certificates = Certificates.create(folder, "unused");
    TlsFront front =
        rig.own(
            new TlsFront(
                certificates.serverContext(),
                rig.sandbox.space(RedisSpace.class).endpoint().address()));
    String url =
        rig.sandbox.space(RedisSpace.class).url(front.address()).replace("redis://", "rediss://");
    String[] trust = {
      "-Djavax.net.ssl.trustStore=" + certificates.store("PKCS12", false),
      "-Djavax.net.ssl.trustStorePassword=" + Certificates.PASSWORD
    };

    try (Child byAddress = start(OrderService.class, WITH_REDIS, rig.amqpUrl(), url, trust)) {
      eventually(() -> assertThat(byAddress.tail(50)).contains("No subject alternative names"));
    }
    assertThat(roster.instances()).isEmpty();
    start(
        OrderService.class,
        WITH_REDIS,
        rig.amqpUrl(),
        url.replace("127.0.0.1", "localhost"),
        trust);

    eventually(() -> assertThat(roster.instances()).map(Presence::state).contains(State.ONLINE));
  }

  private Child start(Class<?> main, String jars) throws IOException {
    return start(main, jars, rig.amqpUrl(), rig.redisUrl());
  }

  private Child start(
      Class<?> main, String jars, String amqpUrl, String redisUrl, String... options)
      throws IOException {
    return rig.startJvm(main, jars, folder.resolve("child.log"), amqpUrl, redisUrl, options);
  }
}
