package dev.harrier.harness.run;

import dev.harrier.harness.instance.Instances;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.LedgerWriter;
import dev.harrier.harness.load.Traffic;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.topology.Topology;
import dev.harrier.reports.format.Words;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Watches a run in the background: samples the queue, tends the instances, shows progress. */
final class Monitor implements AutoCloseable {
  private static final long TICK_MILLIS = 200;
  private static final long TOLERATED_PAUSE_MICROS = 1_000_000;

  private interface Task {
    void run() throws InterruptedException;
  }

  private final ScheduledExecutorService threads =
      Executors.newScheduledThreadPool(4, new DefaultThreadFactory("harrier-monitor", true));
  private final LedgerWriter ledger;
  private final Topology topology;
  private final Instances instances;
  private final Traffic traffic;

  private final Progress progress;
  private final long startMicros;
  private long lastTickMicros;
  private volatile Event.Depth depth = new Event.Depth(0, 0);

  Monitor(
      LedgerWriter ledger,
      Topology topology,
      Instances instances,
      Traffic traffic,
      EffectReader effects,
      StackHealth health,
      Progress progress) {
    this.ledger = ledger;
    this.topology = topology;
    this.instances = instances;
    this.traffic = traffic;

    this.progress = progress;
    startMicros = ledger.nowMicros();
    lastTickMicros = startMicros;
    every(TICK_MILLIS / 4, this::detectPause);
    every(TICK_MILLIS, this::tend);
    every(TICK_MILLIS, effects::sampleLag);
    every(TICK_MILLIS, health::lookAtDisks);
    // Asking the management API often would load the broker, for no fresher counts.
    every(topology.sandbox().countLag().isZero() ? TICK_MILLIS : 10 * TICK_MILLIS, this::count);
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failure.
  private void every(long millis, Task task) {
    threads.scheduleWithFixedDelay(
        () -> {
          try {
            task.run();
          } catch (InterruptedException | RuntimeException | Error e) {
            if (!threads.isShutdown()) {
              ledger.event(new Event.Doubt(Event.Scope.EVIDENCE, "Watching the run failed: " + e));
            }
          }
        },
        0,
        millis,
        TimeUnit.MILLISECONDS);
  }

  /** A pause of this process also stops the load and the relay, so it puts the timings in doubt. */
  private void detectPause() {
    long now = ledger.nowMicros();
    if (now - lastTickMicros > TOLERATED_PAUSE_MICROS) {
      ledger.event(
          new Event.Doubt(
              Event.Scope.TIMING,
              "Harrier itself was paused for " + Words.time(now - lastTickMicros) + "."));
    }
    lastTickMicros = now;
  }

  private void tend() {
    instances.tend();
    ledger.flush();
    progress.status(
        String.format(
            Locale.ROOT,
            "%3d s  sent %,d  done %,d  waiting %,d  unacknowledged %,d",
            (ledger.nowMicros() - startMicros) / 1_000_000,
            traffic.publisher().sent(),
            traffic.progress().completedCount(),
            depth.ready(),
            depth.unacknowledged()));
  }

  /** For the timeline alone, which keeps the last count while the broker gives none. */
  private void count() {
    try {
      List<QueueState> queues = topology.workQueues();
      if (!queues.isEmpty()) {
        depth =
            new Event.Depth(
                queues.stream().mapToLong(QueueState::ready).sum(),
                queues.stream().mapToLong(QueueState::unacknowledged).sum());
        ledger.event(depth);
      }
    } catch (StackException brokerAway) {
      // QuiescenceWaiter counts the queues too, and ends the run if that keeps failing.
    }
  }
}
