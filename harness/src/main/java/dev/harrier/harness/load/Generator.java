package dev.harrier.harness.load;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.process.Poll;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Offers the load on a thread of its own: the backlog, the steady rate, and then a trickle until it
 * is closed, so that a late recovery finds work.
 */
public final class Generator implements AutoCloseable {
  /** The trickle only shows that work has resumed, and may last long, so its messages are small. */
  private static final int LARGEST_TRICKLE_BYTES = 4096;

  private static final long LONGEST_PARK_MICROS = 10_000;

  private final Load load;
  private final Publisher publisher;
  private final Recorder recorder;
  private final Arrivals arrivals;
  private final KindMix kinds;
  private final SizeMix sizes;
  private final LagWatch lag;
  private final Thread thread = new Thread(this::offer, "harrier-load");
  private final AtomicInteger pauses = new AtomicInteger();
  private volatile boolean publishing;
  private volatile boolean offered;
  private volatile boolean stopping;
  private long originMicros;

  public Generator(Load load, Publisher publisher, Recorder recorder, long seed) {
    this.load = load;
    this.publisher = publisher;
    this.recorder = recorder;
    arrivals = new Arrivals(load, seed);
    kinds = new KindMix(load, seed);
    sizes = new SizeMix(load, seed);
    lag = new LagWatch(recorder);
    thread.setDaemon(true);
  }

  public void start() {
    thread.start();
  }

  /** Whether the backlog and the steady rate have been offered in full. */
  public boolean offered() {
    return offered;
  }

  /** The size of the load's usual message. */
  public int sizeBytes() {
    return load.size().bytes();
  }

  /**
   * Stops the schedule until {@link #resume}: nothing falls due meanwhile. Pauses may overlap.
   *
   * @return whether the backlog is out, and the last publish has its answer, within the limit
   */
  public boolean pause(Duration limit) throws InterruptedException {
    pauses.incrementAndGet();
    return Poll.until(() -> !publishing, limit) && publisher.awaitAnswers(limit);
  }

  public void resume() {
    pauses.decrementAndGet();
  }

  /** Stops offering. A publish that is blocked ends only when the publisher closes. */
  @Override
  public void close() {
    stopping = true;
    thread.interrupt();
  }

  public boolean awaitStop(Duration limit) throws InterruptedException {
    thread.join(limit.toMillis());
    return !thread.isAlive();
  }

  private void offer() {
    try {
      originMicros = recorder.nowMicros();
      long start = awaitDue(0);
      for (int i = 0; i < load.backlog() && !stopping; i++) {
        publisher.write(next(), start);
      }
      offerSteadily();
      publisher.flush();
      offered = true;
      trickle();
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException e) {
      recorder.event(new Event.Doubt(Event.Scope.EVIDENCE, "The load generator failed: " + e));
      offered = true;
    } finally {
      publisher.flush();
      publishing = false;
    }
  }

  private void offerSteadily() throws InterruptedException {
    originMicros = recorder.nowMicros();
    for (long offset = arrivals.nextOffsetMicros();
        offset >= 0 && !stopping;
        offset = arrivals.nextOffsetMicros()) {
      long due = awaitDue(offset);
      lag.note(due);
      publisher.write(next(), due);
    }
    // A load may end with a rate of zero, which the trickle must not fill.
    LoadStep last = load.steps().get(load.then().size());
    if (last.messages() == 0) {
      awaitDue(load.length().toNanos() / 1000);
    }
  }

  private void trickle() throws InterruptedException {
    originMicros = recorder.nowMicros();
    double perSecond = load.trickle().perSecond();
    PublishRequest request = PublishRequest.healthy(Math.min(sizeBytes(), LARGEST_TRICKLE_BYTES));
    for (long i = 1; perSecond > 0 && !stopping; i++) {
      publisher.write(request, awaitDue((long) (i * 1e6 / perSecond)));
    }
  }

  private PublishRequest next() {
    return new PublishRequest(kinds.next(), sizes.next(), 0, load.copies(), OptionalLong.empty());
  }

  /**
   * Sets {@link #publishing} before it checks for a pause, so that {@link #pause} cannot return
   * while a publish is about to begin.
   */
  private long awaitDue(long offsetMicros) throws InterruptedException {
    while (true) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      publishing = true;
      boolean paused = pauses.get() > 0;
      long now = recorder.nowMicros();
      long due = originMicros + offsetMicros;
      if (!paused && now >= due) {
        return due;
      }
      publisher.flush();
      publishing = false;
      long wait = paused ? LONGEST_PARK_MICROS : due - recorder.nowMicros();
      LockSupport.parkNanos(1000 * Math.min(LONGEST_PARK_MICROS, wait));
      if (paused) {
        originMicros += recorder.nowMicros() - now;
      }
    }
  }
}
