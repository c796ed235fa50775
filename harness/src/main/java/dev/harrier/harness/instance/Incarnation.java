package dev.harrier.harness.instance;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.process.Child;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** One process in an instance's life. */
final class Incarnation {
  final Child child;

  /** Its output with nothing hidden, where its effects are read from that. */
  final List<Path> verbatimLogs;

  final long startedMicros;

  /** Completes once the exit is in the ledger, with its moment. */
  final CompletableFuture<Long> exited;

  /** Set before any signal that is meant to end the process. */
  volatile boolean doomed;

  Incarnation(
      String instance,
      Child child,
      List<Path> verbatimLogs,
      long startedMicros,
      Recorder recorder) {
    this.child = child;
    this.verbatimLogs = verbatimLogs;
    this.startedMicros = startedMicros;
    this.exited =
        child
            .onExit()
            .thenApply(
                code -> {
                  recorder.event(new Event.Exited(instance, code, doomed));
                  return recorder.nowMicros();
                });
  }

  boolean running() {
    return !exited.isDone();
  }

  /** Kills whatever is left of it, and completes its log. */
  void bury() {
    doomed |= child.isAlive();
    child.close();
    exited.copy().completeOnTimeout(0L, 5, TimeUnit.SECONDS).join();
  }
}
