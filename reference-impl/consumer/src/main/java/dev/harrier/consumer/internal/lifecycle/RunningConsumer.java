package dev.harrier.consumer.internal.lifecycle;

import dev.harrier.consumer.ConsumerStats;
import dev.harrier.consumer.Load;
import dev.harrier.consumer.Presence;
import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.RefusedException;
import dev.harrier.consumer.State;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.link.Connector;
import dev.harrier.consumer.internal.presence.AuditTrail;
import dev.harrier.consumer.internal.presence.Member;
import dev.harrier.consumer.internal.publish.Publishers;
import dev.harrier.consumer.internal.retry.Retries;
import dev.harrier.consumer.internal.steering.Order;
import dev.harrier.consumer.internal.steering.Steerable;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.HandlingTimes;
import dev.harrier.consumer.internal.support.Signal;
import dev.harrier.consumer.internal.support.ThisProcess;
import dev.harrier.consumer.internal.work.Committers;
import dev.harrier.consumer.internal.work.ConsumerChannel;
import dev.harrier.consumer.internal.work.HandlerConfig;
import dev.harrier.consumer.internal.work.WorkerPool;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/** A consumer. Callers only change its goal, and its own thread does what that takes. */
public final class RunningConsumer implements QueueConsumer, Member, Steerable, HandlingTimes {
  private static final Duration TICK = Duration.ofMillis(200);
  private static final Duration START_WAIT = Duration.ofSeconds(3);

  /** What closing a channel may add to a drain's deadline before callers stop waiting. */
  private static final Duration GRACE = Duration.ofMillis(500);

  private final ConsumerConfig config;
  private final Connector connector;
  private final AuditTrail trail;
  private final Signal signal = new Signal();
  private final AuditedLifecycle status;
  private final Watchdog watchdog;
  private final WorkerPool<?> pool;
  private final Thread thread = new Thread(this::run, "harrier-consumer");
  private final String run = UUID.randomUUID().toString();
  private volatile CountDownLatch standingOrders = new CountDownLatch(0);
  private volatile long order;

  public RunningConsumer(
      ConsumerConfig config,
      HandlerConfig<?> handling,
      Connector connector,
      Publishers publishers,
      Committers committers,
      LongSupplier memoryLimit,
      AuditTrail trail) {
    this.config = config;
    this.connector = connector;
    this.trail = trail;
    status = new AuditedLifecycle(config, trail, () -> load(stats()));
    watchdog = new Watchdog(config, connector, status, signal::raise);
    Retries retries =
        new Retries(config.queue(), config.retry(), publishers, watchdog.retryQueues()::invalidate);
    pool =
        new WorkerPool<>(
            handling, committers, memoryLimit, retries, status::incident, signal::raise);
  }

  /** It subscribes once it has its standing orders, since those may say that it must not. */
  public void start(CountDownLatch ordersKnown) {
    standingOrders = ordersKnown;
    thread.setDaemon(false);
    thread.start();
  }

  /**
   * Called by the timer, so that a consumer that waits for the broker still times its handlers out.
   */
  public void watchHandlers() {
    pool.replaceOverdue();
  }

  private void run() {
    connector.add(watchdog);
    Deadline.after(START_WAIT)
        .await(
            () ->
                (standingOrders.getCount() == 0 && pool.health().hasTriedStore())
                    || state() == State.DRAINING);
    try {
      for (Lifecycle now = status.get(); now.state() != State.STOPPED; now = status.get()) {
        if (now.state() == State.DRAINING) {
          watchdog.drain(pool, status.drainBy());
          status.drained();
          continue;
        }
        if (now.state() != State.OFFLINE) {
          watchdog.check(now.goal(), pool);
        }
        signal.await(TICK);
      }
    } finally {
      connector.remove(watchdog);
      pool.stop();
      watchdog.abandon();
      trail.flush();
    }
  }

  @Override
  public String instance() {
    return config.identity().instance();
  }

  @Override
  public String queue() {
    return config.queue();
  }

  @Override
  public State state() {
    return status.get().state();
  }

  @Override
  public ConsumerStats stats() {
    ConsumerChannel channel = watchdog.channel();
    return pool.progress()
        .stats(
            channel == null ? 0 : channel.unfinished(),
            channel == null ? 0 : channel.prefetch(),
            watchdog.queueDepth());
  }

  @Override
  public void onHandled(LongConsumer nanos) {
    pool.progress().onHandled(nanos);
  }

  @Override
  public Presence presence() {
    long seen = order; // Read first: the state must be no older than the order.
    Lifecycle now = status.get();
    ConsumerStats stats = stats();
    return new Presence(
        config.identity(),
        now.state(),
        Instant.now(),
        load(stats),
        stats.held(),
        stats.applied(),
        stats.stalled(),
        run,
        now.goal(),
        seen);
  }

  private static Load load(ConsumerStats stats) {
    return new Load(stats.queueDepth(), stats.meanHandling(), ThisProcess.cpu());
  }

  @Override
  public boolean isLive() {
    State state = state();
    return state != State.STOPPED && thread.isAlive() && (state == State.DRAINING || !isWedged());
  }

  @Override
  public boolean isReady() {
    return state().isSubscribed() && isLive() && pool.health().obstacle(stats().held()).isEmpty();
  }

  private boolean isWedged() {
    return pool.isWedged(stats().held());
  }

  @Override
  public Optional<String> problem() {
    return Optional.ofNullable(watchdog.problem())
        .map(Throwable::getMessage)
        .or(pool.progress()::outage)
        .or(() -> isWedged() ? Optional.of("a handler is stuck") : Optional.empty())
        .or(() -> pool.health().obstacle(stats().held()))
        .or(pool.health()::copyProblem)
        .or(watchdog.retryQueues()::refusal);
  }

  @Override
  public QueueConsumer await(State wanted, Duration timeout) {
    Deadline.after(timeout)
        .await(
            () ->
                state() == wanted
                    || state() == State.STOPPED
                    || (wanted.isSubscribed() && watchdog.problem() instanceof RefusedException));
    if (state() == wanted) {
      return this;
    }
    String message =
        "consumer %s is %s, not %s%s"
            .formatted(instance(), state(), wanted, problem().map(p -> ": " + p).orElse(""));
    RuntimeException problem = watchdog.problem();
    throw problem instanceof RefusedException
        ? new RefusedException(message, problem)
        : new UnavailableException(message, problem);
  }

  @Override
  public void goOnline(String operator, String reason) {
    ask(State.ONLINE, operator, reason);
  }

  @Override
  public void degrade(String operator, String reason) {
    ask(State.DEGRADED, operator, reason);
  }

  @Override
  public void goOffline(String operator, String reason) {
    ask(State.OFFLINE, operator, reason);
  }

  @Override
  public void stop(String operator, String reason) {
    ask(State.STOPPED, operator, reason);
  }

  @Override
  public void obey(Order given) {
    status.ask(given.goal(), given.operator(), given.reason(), given.within());
    signal.raise();
  }

  @Override
  public void seen(long sequence) {
    order = sequence;
  }

  private void ask(State goal, String operator, String reason) {
    status.ask(goal, operator, reason, Duration.ZERO);
    signal.raise();
  }

  @Override
  public void close() {
    stop("application", "closed");
    Deadline.after(GRACE.plusNanos(status.drainBy().remainingNanos())).await(this::hasEnded);
  }

  /** Whether its thread is gone, and its listeners have heard that it stopped. */
  @Override
  public boolean hasEnded() {
    return thread.getState() == Thread.State.TERMINATED;
  }
}
