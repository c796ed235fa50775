package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Exceptions and headers that make a failed message hard to copy. */
class OddFailuresTest extends RigTestBase {
  private static final Retry QUICK =
      Retry.defaults().withImmediate(1).withDelayed(1).withFirstDelay(Duration.ofMillis(50));

  private final Broker broker = rig.broker();

  private static final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;

    @Override
    public String getMessage() {
      throw new IllegalStateException("no message");
    }

    @Override
    public synchronized Throwable getCause() {
      throw new StackOverflowError();
    }
  }

  @Test
  void anExceptionThatCannotBeReadIsCountedAndParked() {
    QueueConsumer consumer =
        consume(
            message -> {
              throw new Unreadable();
            });

    rig.publish("a");

    eventually(() -> assertThat(consumer.stats().parked()).isOne());
    assertThat(broker.parked(QUEUE).list(5))
        .singleElement()
        .extracting("failures", "cause")
        .containsExactly(3, Unreadable.class.getName());
  }

  @Test
  void aKeyFunctionThatNeverReturnsIsTimedOutAndParked() {
    rig.declarePlain();
    QueueConsumer consumer =
        broker
            .consumer(QUEUE)
            .retry(QUICK)
            .handlerTimeout(Duration.ofMillis(200))
            .key(
                message ->
                    new CompletableFuture<String>().completeOnTimeout("late", 20, SECONDS).join())
            .start(Inbox.redis(), APPEND);

    rig.publish("a");

    eventually(() -> assertThat(consumer.stats().parked()).isOne());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 150, 450, 1500, 2500})
  void headersThatNearlyFillAFrameAreParkedWholeAndReplayed(int bytesShort) throws IOException {
    AtomicBoolean mended = new AtomicBoolean();
    List<Message> handled = new CopyOnWriteArrayList<>();
    QueueConsumer consumer =
        consume(
            message -> {
              if (!mended.get()) {
                throw new IllegalStateException("no stock");
              }
              handled.add(message);
            });
    Outgoing bare = Outgoing.of("{}").withId("big").withHeader("tenant", "acme");
    int unpadded =
        bare.withHeader("trace", "")
            .properties()
            .builder()
            .deliveryMode(2)
            .build()
            .toFrame(0, 0)
            .size();
    String trace =
        "x"
            .repeat(
                rig.amqp(channel -> channel.getConnection().getFrameMax()) - unpadded - bytesShort);

    rig.send(QUEUE, List.of(bare.withHeader("trace", trace)));

    eventually(() -> assertThat(consumer.stats().parked()).isOne());
    ParkedMessages.Parked parked = broker.parked(QUEUE).list(5).get(0);
    assertThat(parked.cause()).contains("no stock");
    mended.set(true);
    assertThat(broker.parked(QUEUE).replay(each -> true)).isOne();
    eventually(() -> assertThat(handled).hasSize(1));
    assertThat(List.of(parked.message(), handled.get(0)))
        .allMatch(message -> message.text().equals("{}"))
        .allMatch(message -> message.header("trace").equals(Optional.of(trace)))
        .allMatch(message -> message.header("tenant").equals(Optional.of("acme")));
    assertThat(rig.states()).containsExactly(State.ONLINE);
  }

  @Test
  void aCopyThatHasNoWayOutKeepsItsOriginalAndSaysWhy() {
    rig.declarePlain();
    broker.declare(QueueSpec.classic(QUEUE + ".parked"));
    rig.sandbox.setOperatorPolicy("full", "\\.parked$", Map.of("max-length", 0));
    QueueConsumer consumer =
        consume(
            message -> {
              throw new DoNotRetryException("malformed");
            });

    rig.publish(ids(0, 3));

    eventually(() -> assertThat(consumer.isReady()).isFalse());
    assertThat(consumer.problem().orElse(""))
        .contains("cannot copy a failed message to orders.parked");
    assertThat(consumer.stats().held()).isEqualTo(3);
    rig.sandbox.setOperatorPolicy("full", "\\.parked$", Map.of("max-length", 1000));
    eventually(() -> assertThat(consumer.stats().parked()).isEqualTo(3));
    assertThat(consumer.isReady()).isTrue();
  }

  private QueueConsumer consume(Handler handler) {
    rig.declarePlain();
    return broker
        .consumer(QUEUE)
        .retry(QUICK)
        .onChange(rig.events::add)
        .drainDeadline(Duration.ofSeconds(1))
        .start(Inbox.none(), handler)
        .await(State.ONLINE, PATIENCE);
  }
}
