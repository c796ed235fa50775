package dev.harrier.harness.fault;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.stack.StackException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides when each of a scenario's faults is due. Each with a time of its own starts a thread,
 * which goes on to those that follow it.
 */
public final class FaultScheduler implements AutoCloseable {
  private static final Duration STOP_LIMIT = Duration.ofSeconds(30);
  private static final long POLL_MICROS = 10_000;

  /** The run, as far as the schedule depends on it. */
  public interface Injector {
    /** The positions, among the instances of all services, that a fault is done to in turn. */
    List<Integer> targetsOf(ScheduledFault scheduled);

    boolean loadOffered();

    /**
     * Does the fault to the instance at this position. Returns after the recovery, and tells
     * whether it hit.
     */
    boolean inject(ScheduledFault scheduled, int position) throws InterruptedException;
  }

  /** Lets time pass on the recorder's clock. */
  public interface Sleeper {
    void sleep(long micros) throws InterruptedException;
  }

  private final Injector injector;
  private final Recorder recorder;
  private final Sleeper sleeper;
  private final long startMicros;
  private final List<Thread> threads = new ArrayList<>();

  /** Starts at once; times count from now. */
  public FaultScheduler(
      List<ScheduledFault> schedule, Injector injector, Recorder recorder, Sleeper sleeper) {
    this.injector = injector;
    this.recorder = recorder;
    this.sleeper = sleeper;
    startMicros = recorder.nowMicros();
    List<List<ScheduledFault>> chains = new ArrayList<>();
    for (ScheduledFault scheduled : schedule) {
      if (scheduled.at() != null || chains.isEmpty()) {
        chains.add(new ArrayList<>());
      }
      chains.get(chains.size() - 1).add(scheduled);
    }
    for (List<ScheduledFault> chain : chains) {
      Thread thread = new Thread(() -> runChain(chain), "harrier-fault");
      thread.setDaemon(true);
      threads.add(thread);
      thread.start();
    }
  }

  /** Whether every fault has been done, and its recovery seen or given up. */
  public boolean finished() {
    return threads.stream().noneMatch(Thread::isAlive);
  }

  @Override
  public void close() {
    threads.forEach(Thread::interrupt);
    try {
      for (Thread thread : threads) {
        thread.join(STOP_LIMIT.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void runChain(List<ScheduledFault> chain) {
    try {
      for (ScheduledFault scheduled : chain) {
        if (scheduled.at() != null) {
          sleeper.sleep(startMicros + micros(scheduled.at()) - recorder.nowMicros());
        } else if (scheduled.after() != null) {
          sleeper.sleep(micros(scheduled.after()));
        }
        runScheduled(scheduled);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException | Error e) {
      // Without this doubt, a run whose faults never came could pass.
      String why = e instanceof StackException ? e.getMessage() : e.toString();
      recorder.event(new Event.Doubt(Event.Scope.EVIDENCE, "A fault failed: " + why));
    }
  }

  private void runScheduled(ScheduledFault scheduled) throws InterruptedException {
    boolean first = true;
    for (int time = 0; time < scheduled.times() || scheduled.throughout(); time++) {
      for (int position : injector.targetsOf(scheduled)) {
        if (!first && !waitBetween(scheduled.every(), time >= scheduled.times())) {
          return;
        }
        first = false;
        if (!injector.inject(scheduled, position)) {
          return; // The run is inconclusive already, and each further miss costs a wait.
        }
      }
    }
  }

  /** Waits between two faults, and tells whether the next is still wanted. */
  private boolean waitBetween(Duration time, boolean onlyUnderLoad) throws InterruptedException {
    long end = recorder.nowMicros() + micros(time);
    while (!(onlyUnderLoad && injector.loadOffered())) {
      long left = end - recorder.nowMicros();
      if (left <= 0) {
        return true;
      }
      sleeper.sleep(Math.min(left, POLL_MICROS));
    }
    return false;
  }

  private static long micros(Duration time) {
    return time.toNanos() / 1000;
  }
}
