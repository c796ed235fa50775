package dev.harrier.harness.wire.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Delivery;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.ToxicProxy.Direction;
import dev.harrier.harness.subject.SharedStack;
import dev.harrier.harness.wire.Identifier;
import dev.harrier.harness.wire.Relay;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One contract for the relay in front of Toxiproxy and for the relay alone, on a real broker. */
@ParameterizedClass(name = "with Toxiproxy: {0}")
@ValueSource(booleans = {true, false})
@ExtendWith(SharedStack.class)
@Timeout(30)
@Tag("integration")
class RelayTest {
  private static final Duration SOON = Duration.ofSeconds(10);
  private static final Duration A_WHILE = Duration.ofMillis(300);

  private final boolean withToxiproxy;
  private final List<Event> events = new CopyOnWriteArrayList<>();
  private final List<String> settlements = new CopyOnWriteArrayList<>();
  private final BlockingQueue<Delivery> deliveries = new LinkedBlockingQueue<>();
  private Sandbox sandbox;
  private Relay relay;
  private BrokerLink link;
  private Channel direct;

  RelayTest(boolean withToxiproxy) {
    this.withToxiproxy = withToxiproxy;
  }

  @BeforeEach
  void listen(Stack stack) throws Exception {
    Assumptions.assumeTrue(!withToxiproxy || stack.toxiproxy().isPresent(), "no Toxiproxy");
    sandbox = stack.openSandbox();
    Recorder recorder =
        new Recorder() {
          @Override
          public void event(Event event) {
            events.add(event);
          }

          @Override
          public void settled(int id, int connection, Settlement how, long deliveredMicros) {
            settlements.add(id + " " + how);
          }
        };
    relay =
        new Relay(
            recorder,
            (properties, body) ->
                body.length == 0
                    ? Identifier.UNKNOWN
                    : Integer.parseInt(new String(body, UTF_8).strip()),
            withToxiproxy ? stack.toxiproxy().orElseThrow() : null);
    link = BrokerLink.open(relay, "consumer-1", sandbox.amqpNodes());
    direct = sandbox.connectionFactory().newConnection().createChannel();
    direct.queueDeclare("q", true, false, false, Map.of());
  }

  @AfterEach
  void close() {
    if (sandbox != null) {
      direct.getConnection().abort();
      relay.close();
      sandbox.close();
    }
  }

  private Connection connect() throws Exception {
    return sandbox.connectionFactory(link.addresses().get(0)).newConnection();
  }

  private Channel consume(boolean autoAck) throws Exception {
    Channel channel = connect().createChannel();
    channel.basicConsume("q", autoAck, (tag, delivery) -> deliveries.add(delivery), tag -> {});
    return channel;
  }

  private void publish(int... ids) throws IOException {
    for (int id : ids) {
      direct.basicPublish("", "q", null, Integer.toString(id).getBytes(UTF_8));
    }
  }

  private long next() throws InterruptedException {
    return deliveries.take().getEnvelope().getDeliveryTag();
  }

  private void awaitReady(long count) {
    await().pollInterval(Duration.ofMillis(10)).until(() -> direct.messageCount("q") == count);
  }

  /** Acks over and over, until the aim that another thread is taking has caught one. */
  private InFlightSnapshot aimAtAcks(Channel channel, Callable<Optional<InFlightSnapshot>> trigger)
      throws Exception {
    FutureTask<Optional<InFlightSnapshot>> aiming = new FutureTask<>(trigger);
    new Thread(aiming).start();
    for (int id = 0; !aiming.isDone(); id++) {
      int before = settlements.size();
      publish(id);
      Delivery delivery = deliveries.poll(A_WHILE.toMillis(), TimeUnit.MILLISECONDS);
      if (delivery != null) {
        channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
        Poll.until(() -> settlements.size() > before, SOON);
        Poll.until(aiming::isDone, A_WHILE);
      }
    }
    return aiming.get().orElseThrow();
  }

  @Test
  void seesEachKindOfSettlementAndPassesLargeBodiesUnchanged() throws Exception {
    Channel channel = consume(false);
    byte[] large = ("7" + " ".repeat(2_000_000)).getBytes(UTF_8);
    direct.basicPublish("", "q", null, large);
    publish(8, 9, 10);

    assertThat(deliveries.take().getBody()).isEqualTo(large);
    channel.basicAck(next(), true);
    channel.basicReject(next(), false);
    channel.basicNack(next(), false, true);

    await()
        .until(
            () -> settlements.equals(List.of("7 ACKED", "8 ACKED", "9 REJECTED", "10 REQUEUED")));
    assertThat(relay.progress().completedCount()).isEqualTo(3);
  }

  @Test
  void seesRiskyHabits() throws Exception {
    Channel auto = consume(true);
    auto.basicPublish("", "q", null, "1".getBytes(UTF_8));
    long tag = next();
    auto.close();
    consume(false).basicAck(tag, false);

    await().until(() -> !link.subscribed());
    assertThat(events)
        .contains(new Event.Tuned(1, 60), new Event.Subscribed(1, "q", true, 0))
        .filteredOn(Event.Observed.class::isInstance)
        .extracting(event -> ((Event.Observed) event).habit())
        .containsExactlyInAnyOrder(Event.Habit.values());
    assertThat(settlements).containsExactly("1 AUTO_ACKED");
  }

  @Test
  void aSilentDropTellsNeitherSideAndLetsNewConnectionsWork() throws Exception {
    Channel channel = consume(false);
    publish(1);
    long tag = next();

    assertThat(link.faults().dropSilently(Direction.BOTH, SOON).orElseThrow().held())
        .containsExactly(1);
    channel.basicAck(tag, false);
    publish(2);

    assertThat(deliveries.poll(A_WHILE.toMillis(), TimeUnit.MILLISECONDS)).isNull();
    assertThat(connect().createChannel().consumerCount("q")).isOne();
    link.network().closeDroppedAtServer();
    awaitReady(2);
    await().during(A_WHILE).until(channel::isOpen);
    assertThat(settlements).doesNotContain("1 ACKED");
  }

  @Test
  void theBrokerDoesNotLearnThatADroppedClientHasClosed() throws Exception {
    Channel channel = consume(false);
    publish(1);
    link.faults().dropSilently(Direction.BOTH, SOON).orElseThrow();

    channel.getConnection().abort(50);

    await().during(A_WHILE).until(() -> direct.consumerCount("q") == 1 && link.lingers());
  }

  @Test
  void aDropThatMeetsNoWorkDoesNothing() throws Exception {
    consume(false);

    assertThat(link.faults().dropSilently(Direction.BOTH, Duration.ofMillis(50))).isEmpty();
    publish(1);
    assertThat(next()).isOne();
  }

  @ParameterizedTest
  @EnumSource(names = {"UP", "DOWN"})
  void nothingThatComesAfterAOneWayDropPassesForARecovery(Direction direction) throws Exception {
    Channel channel = connect().createChannel();
    channel.basicConsume(
        "q",
        (tag, delivery) -> channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false),
        tag -> {});
    publish(IntStream.range(0, 3_000).toArray());

    link.faults().dropSilently(direction, SOON).orElseThrow();
    long mark = System.nanoTime() / 1000;

    publish(3_000);
    await().during(A_WHILE).until(() -> !link.seen().completedSince(mark) && channel.isOpen());
  }

  @Test
  void aStallHoldsBytesAndLosesNone() throws Exception {
    consume(false);
    link.network().stall();
    publish(1);

    assertThat(deliveries.poll(A_WHILE.toMillis(), TimeUnit.MILLISECONDS)).isNull();
    link.network().resume();
    assertThat(next()).isOne();
  }

  @Test
  void refusalResetsOldAndNewConnectionsUntilItEnds() throws Exception {
    Connection old = connect();

    link.network().refuse();

    await().until(() -> !old.isOpen());
    assertThatThrownBy(this::connect).isInstanceOf(IOException.class);
    link.network().accept();
    assertThat(connect().isOpen()).isTrue();
  }

  @Test
  void aWithheldAckNeverReachesTheBroker() throws Exception {
    InFlightSnapshot inFlight =
        aimAtAcks(consume(false), () -> link.faults().withholdAck(() -> {}, SOON));
    link.network().reset();

    assertThat(settlements).last().isEqualTo(inFlight.held().get(0) + " WITHHELD");
    awaitReady(1);
  }

  @Test
  void anAckThatAFaultAimsAtDoesReachIt() throws Exception {
    Channel channel = consume(false);

    aimAtAcks(channel, () -> link.faults().asAckPasses(() -> {}, SOON));
    channel.getConnection().abort();

    await().until(() -> direct.consumerCount("q") == 0);
    assertThat(direct.messageCount("q")).isZero();
  }

  @Test
  void otherQueuesCountForNothing() throws Exception {
    link = BrokerLink.open(relay, "consumer-2", sandbox.amqpNodes(), "q"::equals);
    Channel channel = connect().createChannel();
    String control = channel.queueDeclare().getQueue();
    channel.basicConsume(control, false, (tag, delivery) -> deliveries.add(delivery), tag -> {});
    direct.basicPublish("", control, null, "1".getBytes(UTF_8));
    long tag = next();

    assertThat(link.seen().subscribedSince("work", Long.MIN_VALUE + 1)).isFalse();
    assertThat(link.whenInFlight(() -> {}, A_WHILE)).isEmpty();
    channel.basicAck(tag, false);
    channel.close();
    assertThat(settlements).isEmpty();
    assertThat(events)
        .noneMatch(each -> each instanceof Event.Subscribed || each instanceof Event.Observed);
    assertThat(link.seen().otherQueues()).containsExactly(control);
  }

  @Test
  void aSettlementInATransactionCountsAtItsCommit() throws Exception {
    Channel channel = consume(false);
    channel.txSelect();
    publish(1);
    long tag = next();

    channel.basicAck(tag, false);
    channel.txRollback();
    channel.basicReject(tag, false);
    channel.messageCount("q");
    assertThat(settlements).isEmpty();
    assertThat(link.held().held()).containsExactly(1);

    channel.txCommit();
    assertThat(settlements).containsExactly("1 REJECTED");
    assertThat(events).noneMatch(Event.Observed.class::isInstance);
  }
}
