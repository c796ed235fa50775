package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class InterceptorTest extends RigTestBase {
  private static final String TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";

  private final Broker broker = rig.broker();
  private final ConsumerBuilder builder = rig.consumer(broker, QueueType.QUORUM);

  @Test
  void aTraceReachesTheHandlersThreadThroughRetriesParkingAndReplay() {
    ThreadLocal<String> trace = new ThreadLocal<>();
    List<String> seen = new CopyOnWriteArrayList<>();
    AtomicInteger calls = new AtomicInteger();
    QueueConsumer consumer =
        builder
            .retry(new Retry(1, 1, Duration.ofMillis(50), 1))
            .interceptor(
                (message, handler) -> {
                  trace.set(message.header("traceparent").orElseThrow());
                  handler.proceed();
                })
            .interceptor(
                (message, handler) -> {
                  assertThat(trace.get()).isEqualTo(TRACE);
                  Throwable thrown = catchThrowable(handler::proceed);
                  seen.add(message.attempt() + (thrown == null ? " ok" : thrown.getMessage()));
                  trace.remove();
                })
            .start(
                Inbox.redis(),
                message -> {
                  if (calls.incrementAndGet() <= 3) {
                    throw new IllegalStateException(" failed");
                  }
                  return RedisEffects.create().rpush("effects", trace.get());
                });
    rig.send(QUEUE, List.of(Outgoing.of("{}").withId("a").withHeader("traceparent", TRACE)));
    eventually(() -> assertThat(consumer.stats().parked()).isOne());
    assertThat(broker.parked(QUEUE).replay(parked -> true)).isOne();

    rig.assertEffects(consumer, List.of(TRACE));
    assertThat(seen).containsExactly("1 failed", "2 failed", "3 failed", "1 ok");
  }

  @Test
  void anInterceptorThatMisusesTheCallFailsItsMessage() {
    QueueConsumer consumer =
        builder
            .retry(Retry.defaults().withImmediate(0).withDelayed(0))
            .interceptor(
                (message, handler) -> {
                  if (message.id().equals("twice")) {
                    handler.proceed();
                    handler.proceed();
                  } else if (message.id().equals("elsewhere")) {
                    throw (Exception)
                        CompletableFuture.supplyAsync(() -> catchThrowable(handler::proceed)).get();
                  }
                })
            .start(Inbox.redis(), APPEND);
    rig.publish("never", "twice", "elsewhere");
    eventually(() -> assertThat(consumer.stats().parked()).isEqualTo(3));

    String prefix = "java.lang.IllegalStateException: ";
    String once = prefix + "proceed() must be called once, on the interceptor's thread";
    assertThat(broker.parked(QUEUE).list(3))
        .extracting(parked -> parked.message().id(), ParkedMessages.Parked::cause)
        .containsExactlyInAnyOrder(
            tuple("never", prefix + "an interceptor returned without calling proceed()"),
            tuple("twice", once),
            tuple("elsewhere", once));
    assertThat(rig.effects()).isEmpty();
  }
}
