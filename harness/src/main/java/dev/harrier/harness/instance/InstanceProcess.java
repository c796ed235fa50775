package dev.harrier.harness.instance;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.process.Workload;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** One of the processes that an instance runs in turn. */
final class InstanceProcess {
  final Workload.Execution execution;

  /** Its output with nothing hidden, where its effects are read from that. */
  final List<Path> verbatimLogs;

  final long startedMicros;

  /** Completes once the exit is in the ledger, with its moment. */
  final CompletableFuture<Long> exited;

  /** Set before any signal that is meant to end the process. */
  volatile boolean exitPlanned;

  private final String instance;
  private final Recorder recorder;
  private final AtomicBoolean doubted = new AtomicBoolean();

  InstanceProcess(
      String instance,
      Workload.Execution execution,
      List<Path> verbatimLogs,
      long startedMicros,
      Recorder recorder) {
    this.instance = instance;
    this.recorder = recorder;
    this.execution = execution;
    this.verbatimLogs = verbatimLogs;
    this.startedMicros = startedMicros;
    this.exited =
        execution
            .onExit()
            .thenApply(
                code -> {
                  recorder.event(new Event.Exited(instance, code, exitPlanned));
                  return recorder.nowMicros();
                });
  }

  boolean running() {
    return !exited.isDone();
  }

  Optional<String> logCutNotice() {
    Path name = execution.log().getFileName();
    return execution.logCutBecause().map(why -> name + " is cut off: " + why + ".");
  }

  /** Kills whatever is left of it, and completes its log. */
  void killAll() {
    exitPlanned |= execution.isAlive();
    execution.close();
    exited.copy().completeOnTimeout(0L, 5, TimeUnit.SECONDS).join();
    Optional<String> lost = execution.lostBecause();
    if (lost.isPresent() && !doubted.getAndSet(true)) {
      String why = "Harrier lost control of " + instance + ": " + lost.get() + ".";
      recorder.event(new Event.Doubt(Event.Scope.EVIDENCE, why));
    }
  }
}
