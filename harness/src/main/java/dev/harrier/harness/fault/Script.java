package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.StackException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * Plays a scenario's faults. Each step with a time of its own starts a thread, which goes on to the
 * steps that follow it.
 */
public final class Script implements AutoCloseable {
  private static final Duration UNWIND = Duration.ofSeconds(30);

  private final Stage stage;
  private final Consumer<String> progress;
  private final long startMicros;
  private final AtomicInteger strikes = new AtomicInteger();
  private final List<Thread> threads = new ArrayList<>();

  /** The instance that each of the scenario's names stands for. */
  private final List<Instance> targets;

  private volatile long lastStrikeMicros;

  /** Starts at once; times count from now. */
  public Script(List<Step> steps, Stage stage, Consumer<String> progress) {
    this.stage = stage;
    this.progress = progress;
    targets = Collections.synchronizedList(new ArrayList<>(stage.instances().all()));
    startMicros = stage.recorder().nowMicros();
    List<List<Step>> chains = new ArrayList<>();
    for (Step step : steps) {
      if (step.at() != null || chains.isEmpty()) {
        chains.add(new ArrayList<>());
      }
      chains.get(chains.size() - 1).add(step);
    }
    for (List<Step> chain : chains) {
      Thread thread = new Thread(() -> play(chain), "harrier-fault");
      thread.setDaemon(true);
      threads.add(thread);
      thread.start();
    }
  }

  /** Whether every fault has been done, and its recovery seen or given up. */
  public boolean finished() {
    return threads.stream().noneMatch(Thread::isAlive);
  }

  /** When the last recovery has had its time. */
  public long recoveryDeadlineMicros() {
    return lastStrikeMicros + stage.patience().toNanos() / 1000;
  }

  @Override
  public void close() {
    threads.forEach(Thread::interrupt);
    try {
      for (Thread thread : threads) {
        thread.join(UNWIND.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void play(List<Step> chain) {
    try {
      for (Step step : chain) {
        if (step.at() != null) {
          TimeUnit.NANOSECONDS.sleep(
              step.at().toNanos() - (stage.recorder().nowMicros() - startMicros) * 1000);
        } else if (step.after() != null) {
          TimeUnit.NANOSECONDS.sleep(step.after().toNanos());
        }
        play(step);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException | Error e) {
      // Without this doubt, a run whose faults never came could pass.
      String why = e instanceof StackException ? e.getMessage() : e.toString();
      stage.recorder().event(new Event.Doubt(Event.Scope.EVIDENCE, "A fault failed: " + why));
    }
  }

  private void play(Step step) throws InterruptedException {

    boolean first = true;
    for (int time = 0; time < step.times() || step.throughout(); time++) {
      for (int position : step.targetsAmong(targets.size())) {
        boolean extra = time >= step.times();
        if (!first && Poll.until(() -> extra && stage.load().offered(), step.every())) {
          return;
        }
        first = false;
        if (!strike(step, targetOf(step, position)).hit()) {
          return; // The run is inconclusive already, and each further miss costs a wait.
        }
      }
    }
  }

  /**
   * Where one consumer is active, a fault meant for work goes to that one. The two instances swap
   * names for the rest of the scenario, so that a later start finds the one that was stopped.
   */
  private Instance targetOf(Step step, int position) throws InterruptedException {
    boolean needsWork =
        step.when() != null || (step.fault() instanceof InstanceFault fault && fault.aimsAtWork());
    if (stage.oneActive() && needsWork) {
      Poll.until(() -> stage.instances().active().isPresent(), step.aimWithin());
      stage
          .instances()
          .active()
          .ifPresent(active -> Collections.swap(targets, position, targets.indexOf(active)));
    }
    return targets.get(position);
  }

  private Mark strike(Step step, Instance instance) throws InterruptedException {
    Step.When when = step.when();
    boolean due =
        when == null || instance.broker().awaitFrames(when.frame(), when.count(), step.aimWithin());
    Attempt attempt = new Attempt(strikes.incrementAndGet(), stage, step.aimWithin());
    Fault fault = step.fault();
    String target = fault instanceof StackFault shared ? shared.target() : instance.name();
    attempt.record(new Event.FaultBegan(attempt.number(), fault.kind(), target));
    Mark mark;
    if (!due) {
      mark = Mark.miss("the frames that it waits for did not come");
    } else if (fault instanceof StackFault shared) {
      mark = shared.strike(stage, attempt);
    } else if (instance.running() == fault instanceof Start) {
      mark = Mark.miss(target + (instance.running() ? " was running" : " was not running"));
    } else {
      mark = ((InstanceFault) fault).strike(instance, attempt);
    }
    lastStrikeMicros = attempt.now();
    attempt.record(new Event.FaultEnded(attempt.number(), mark.hit(), mark.evidence()));
    progress.accept(
        fault.kind() + " on " + target + (mark.hit() ? ": " : " missed: ") + mark.evidence());
    attempt.awaitRecovery();
    return mark;
  }
}
