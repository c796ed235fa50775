package dev.harrier.harness.run;

import dev.harrier.harness.ledger.LedgerWriter;
import dev.harrier.harness.stack.Stack;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.BooleanSupplier;

/** Watches a run's stacks, disks and ledger, whose failures must not be blamed on the subject. */
final class StackHealth {
  static final String UNHEALTHY = "the stack is not healthy.";

  /** Below this, a subject's or a server's next write may fail. */
  private static final long LEAST_FREE_BYTES = 256 << 10;

  private final List<Stack> stacks;
  private final List<Path> folders;
  private final LedgerWriter ledger;
  private final Set<Path> full = new ConcurrentSkipListSet<>();

  StackHealth(List<Stack> stacks, Path runFolder, LedgerWriter ledger) {
    this.stacks = stacks;
    this.folders = List.of(runFolder, Path.of(System.getProperty("java.io.tmpdir")));
    this.ledger = ledger;
  }

  /** Remembers a full disk, which may have room again by the time that anyone asks. Cheap. */
  void lookAtDisks() {
    for (Path folder : folders) {
      // A file system that reports a size of 0 also reports no free space, and is not full.
      if (folder.toFile().getUsableSpace() < LEAST_FREE_BYTES
          && folder.toFile().getTotalSpace() > 0) {
        full.add(folder);
      }
    }
  }

  /** All that has gone wrong so far, one sentence each. */
  List<String> problems() {
    lookAtDisks();
    List<String> problems = new ArrayList<>();
    full.forEach(folder -> problems.add("The disk that holds " + folder + " was full."));
    ledger
        .failure()
        .ifPresent(e -> problems.add("The ledger could not be written: " + e.getMessage() + "."));
    stacks.forEach(stack -> problems.addAll(stack.problems()));
    return problems;
  }

  /** Ends a run that can no longer prove anything. */
  void require() throws IOException {
    if (!problems().isEmpty()) {
      throw new IOException(UNHEALTHY);
    }
  }

  /** For one thread's loop: tells whether there has been a problem, and looks only so often. */
  BooleanSupplier watch(Duration interval) {
    return new BooleanSupplier() {
      private long lookedNanos = System.nanoTime();
      private boolean failed;

      @Override
      public boolean getAsBoolean() {
        if (!failed && System.nanoTime() - lookedNanos >= interval.toNanos()) {
          failed = !problems().isEmpty();
          lookedNanos = System.nanoTime();
        }
        return failed;
      }
    };
  }
}
