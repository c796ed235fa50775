package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.wire.Link;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class GroupCommitTest extends RigTestBase {
  private enum Kind {
    HEALTHY,
    THROWS,
    CANNOT_APPLY,
    SLOW
  }

  static Stream<Arguments> seeds() {
    return IntStream.range(0, 6).mapToObj(seed -> Arguments.of(QueueType.values()[seed % 2], seed));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void failingAndSlowMatesCostAHealthyMessageNothing(QueueType type, int seed) {
    Random random = new Random(seed);
    Map<String, Kind> kinds = new HashMap<>();
    ids(0, 150).forEach(id -> kinds.put(id, Kind.values()[Math.max(0, random.nextInt(10) - 7)]));
    kinds.put("m" + random.nextInt(150), Kind.SLOW);
    Function<Kind, List<String>> those =
        kind -> ids(0, 150).stream().filter(id -> kinds.get(id) == kind).toList();
    List<String> sent = new ArrayList<>(ids(0, 150));
    sent.addAll(those.apply(Kind.HEALTHY).subList(0, 30));
    Collections.shuffle(sent, random);
    rig.redis(jedis -> jedis.set("text", "abc"));
    Link wire = rig.amqpWire();
    ConsumerBuilder builder =
        rig.consumer(rig.brokerVia(wire), type)
            .concurrency(2 + random.nextInt(6))
            .retry(Retry.defaults().withImmediate(0).withDelayed(0));
    rig.publish(sent);

    QueueConsumer consumer =
        builder.start(
            Inbox.redis(),
            message ->
                switch (kinds.get(message.id())) {
                  case HEALTHY -> APPEND.handle(message);
                  case THROWS -> throw new IllegalStateException();
                  case CANNOT_APPLY -> APPEND.handle(message).rpush("text", "x");
                  case SLOW -> gated().handle(message);
                });

    eventually(
        () -> assertThat(consumer.stats()).matches(s -> s.received() == 180 && s.held() == 1));
    assertThat(rig.effects()).containsExactlyInAnyOrderElementsOf(those.apply(Kind.HEALTHY));
    assertThat(rig.takeIds(QUEUE + ".parked"))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(Kind.THROWS, Kind.CANNOT_APPLY)
                .flatMap(kind -> those.apply(kind).stream())
                .toList());
    eventually(
        () ->
            assertThat(rig.sandbox.queues())
                .anyMatch(queue -> queue.name().equals(QUEUE) && queue.total() == 1));
    wire.network().refuse();
    eventually(() -> assertThat(rig.ready(QUEUE)).isOne());
    assertThat(rig.takeIds(QUEUE)).isEqualTo(those.apply(Kind.SLOW));
  }

  @Test
  void aBrokersConsumersShareScriptCallsButNotTheirCountsOrTheirEnd() {
    Link wire = rig.redisWire();
    Broker broker = rig.broker(rig.amqpUrl(), rig.redisUrl(wire));
    List<QueueConsumer> consumers =
        Stream.generate(
                () ->
                    rig.consumer(broker, QueueType.CLASSIC)
                        .prefetch(Prefetch.fixed(5))
                        .start(Inbox.redis(), APPEND)
                        .await(State.ONLINE, Rig.PATIENCE))
            .limit(6)
            .toList();
    wire.network().refuse();
    rig.publish(ids(0, 30));
    eventually(() -> assertThat(consumers).allMatch(c -> c.stats().held() == 5 && !c.isReady()));
    List<String> commands = rig.monitorRedis();

    wire.network().accept();

    eventually(() -> assertThat(consumers).allMatch(c -> c.stats().applied() == 5 && c.isReady()));
    eventually(() -> assertThat(commands).anyMatch(command -> command.contains("orders:m29")));
    assertThat(commands)
        .filteredOn(c -> c.contains("\"EVALSHA\"") && c.contains("harrier:inbox:v1:orders:m"))
        .hasSizeBetween(1, 2);
    consumers.get(0).close();
    rig.publish(ids(30, 40));
    rig.assertEffects(consumers.get(1), ids(0, 40));
  }

  @Test
  void whatIsWaitingSharesOneScriptCall() {
    Link wire = rig.redisWire();
    ConsumerBuilder builder =
        rig.consumer(rig.broker(rig.amqpUrl(), rig.redisUrl(wire)), QueueType.QUORUM);
    rig.publish(ids(0, 100));
    wire.network().refuse();
    CountDownLatch handled = new CountDownLatch(100);

    QueueConsumer consumer =
        builder.start(
            Inbox.redis(),
            message -> {
              handled.countDown();
              return APPEND.handle(message);
            });
    eventually(() -> assertThat(handled.getCount()).isZero());
    List<String> commands = rig.monitorRedis();

    wire.network().accept();

    rig.assertEffects(consumer, ids(0, 100));
    eventually(() -> assertThat(commands).anyMatch(command -> command.contains("orders:m99")));
    assertThat(commands)
        .filteredOn(c -> c.contains("\"EVALSHA\"") && c.contains("harrier:inbox:v1:orders:m"))
        .hasSizeBetween(1, 2);
  }
}
