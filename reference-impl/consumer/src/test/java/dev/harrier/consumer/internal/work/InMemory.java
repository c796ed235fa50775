package dev.harrier.consumer.internal.work;

import static dev.harrier.consumer.internal.link.FakeBroker.QUEUE;

import dev.harrier.consumer.Message;
import dev.harrier.consumer.Retry;
import dev.harrier.consumer.internal.inbox.InboxScope;
import dev.harrier.consumer.internal.inbox.Outcome;
import dev.harrier.consumer.internal.link.FakeBroker;
import dev.harrier.consumer.internal.publish.Publishers;
import dev.harrier.consumer.internal.retry.Retries;
import dev.harrier.consumer.internal.support.Threads;
import dev.harrier.consumer.internal.topology.SideQueues;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a broker and a store in memory, and a gate for handlers to wait at. */
public abstract class InMemory {
  protected static final Duration LONG = Duration.ofHours(1);
  protected static final Retry ONCE_MORE = Retry.defaults().withImmediate(1).withDelayed(0);

  protected final FakeBroker broker = new FakeBroker();
  protected final FakeStore store = new FakeStore();
  protected final Publishers publishers = new Publishers(broker.connector);
  protected final Committers committers = new Committers();
  protected final CountDownLatch gate = new CountDownLatch(1);
  protected final List<String> incidents = new CopyOnWriteArrayList<>();
  protected final AtomicInteger wakes = new AtomicInteger();
  protected final AtomicInteger redeclares = new AtomicInteger();
  protected final Deque<Runnable> endings = new ArrayDeque<>();

  @AfterEach
  protected void endAll() {
    gate.countDown();
    endings.forEach(Runnable::run);
    broker.close();
  }

  /** Stages each message, and those whose id begins with {@code slow} once the gate is open. */
  protected Outcome gated(Message message) throws InterruptedException {
    if (message.id().startsWith("slow")) {
      gate.await();
    }
    return store.stage(message);
  }

  /** As {@link #gated}, but no interrupt ends the wait. */
  protected Outcome deaf(Message message) {
    while (true) {
      try {
        return gated(message);
      } catch (InterruptedException ignored) {
        Thread.yield();
      }
    }
  }

  protected HandlerConfig<FakeStore.Script> handling(
      int concurrency, Duration timeout, FakeStore.Script handler) {
    return new HandlerConfig<>(
        store,
        new InboxScope("group", LONG, timeout),
        () -> handler,
        null,
        null,
        concurrency,
        List.of());
  }

  protected Retries retries(Retry retry) {
    SideQueues.of(QUEUE, retry).forEach(queue -> broker.queues.add(queue.name()));
    return new Retries(QUEUE, retry, publishers, redeclares::incrementAndGet);
  }

  protected WorkerPool<FakeStore.Script> pool(
      int concurrency, Duration timeout, FakeStore.Script handler) {
    WorkerPool<FakeStore.Script> pool =
        new WorkerPool<>(
            handling(concurrency, timeout, handler),
            committers,
            () -> Long.MAX_VALUE,
            retries(ONCE_MORE),
            incidents::add,
            () -> {});
    endings.push(pool::stop);
    return pool;
  }

  protected ConsumerChannel subscribe(int prefetch, Consumer<Delivery> sink) {
    try {
      ConsumerChannel channel =
          new ConsumerChannel(QUEUE, broker.link(), sink, wakes::incrementAndGet);
      endings.push(channel::close);
      channel.subscribe(prefetch);
      return channel;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Deliveries on a channel of their own, which takes no more. */
  protected List<Delivery> deliver(String... ids) {
    List<Delivery> deliveries = new CopyOnWriteArrayList<>();
    broker.publish(ids);
    ConsumerChannel channel = subscribe(100, deliveries::add);
    try {
      channel.cancel();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    broker.frames.clear();
    return deliveries;
  }

  protected static void setPace(WorkerPool<?> pool, Duration each) {
    pool.progress().handled(each.toNanos(), 1);
  }

  protected static String[] ids(int count) {
    return IntStream.range(0, count).mapToObj(i -> "m" + i).toArray(String[]::new);
  }

  protected static void start(Runnable work) {
    Threads.start("test", work);
  }
}
