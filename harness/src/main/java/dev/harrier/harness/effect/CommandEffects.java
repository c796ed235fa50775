package dev.harrier.harness.effect;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Durations;
import dev.harrier.harness.input.Inline;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.input.Named;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.process.Workload;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a command prints. Output counts only if the command gives every sign of being complete. */
public final class CommandEffects implements EffectSource {
  /**
   * A command that prints a line for each effect so far.
   *
   * @param showsDuplicates the user's statement that a repeated effect is printed again
   * @param showsOrder the user's statement that effects are printed oldest first
   */
  @Named("command")
  public record Spec(
      List<String> command,
      @Default("false") boolean showsDuplicates,
      @Default("false") boolean showsOrder,
      @Default("60s") Duration timeout,
      @Inline IdLocation id)
      implements EffectSpec {
    public Spec {
      if (command.isEmpty()) {
        throw new InvalidKey("command", "needs a program, as in [python3, effects.py].");
      }
      if (timeout.isZero()) {
        throw new InvalidKey("timeout", "must be above zero.");
      }
    }

    @Override
    public EffectSource open(Context context) {
      return new CommandEffects(
          this, context.scratch(), context.fields(), () -> context.launcher().prepare(command));
    }

    @Override
    public Optional<String> hidesValue(String field) {
      return id.hidesValue(field);
    }
  }

  /** A poll that blocked for longer would be taken for a subject that stands still. */
  private static final Duration LONGEST_POLL = Duration.ofSeconds(5);

  /** Polls rest twice as long as the command took, but for less than a run's least quiet time. */
  private static final Duration LONGEST_REST = Duration.ofMillis(700);

  private static final int TAIL_LINES = 10;

  private final Spec spec;
  private final IdExtractor extractor;
  private final Supplier<Workload> launcher;
  private final Path log;
  private final Path output;
  private final Path errors;
  private Workload.@Nullable Execution running;
  private long startedNanos;
  private long restsUntilNanos = System.nanoTime();
  private long mostLines;

  private CommandEffects(
      Spec spec, Path scratch, List<String> fields, Supplier<Workload> launcher) {
    this.spec = spec;
    extractor = new IdExtractor(spec.id(), fields);
    this.launcher = launcher;
    log = scratch.resolve("effects-command.log");
    output = scratch.resolve("effects-command.out");
    errors = scratch.resolve("effects-command.err");
  }

  @Override
  public long progress() {
    try {
      if (running != null || System.nanoTime() - restsUntilNanos >= 0) {
        run(LONGEST_POLL);
      }
    } catch (UnreadableEffects leftToTheFinalRead) {
      // The store may be down on purpose, or the service may not have made its table yet.
    }
    return mostLines;
  }

  @Override
  public void read(EffectSink sink) throws UnreadableEffects {
    close(); // A poll that is still running began too early to show every effect so far.
    run(spec.timeout());

    LineReader.readAll(
        output, (line, number) -> extractor.emit(line, 1, "output line " + number, sink));
  }

  /** Starts the command unless it runs already, and leaves it running if the wait is too short. */
  private void run(Duration wait) throws UnreadableEffects {
    try {
      Workload.Execution child = running != null ? running : start();
      Duration left = spec.timeout().minusNanos(System.nanoTime() - startedNanos);
      // What it left in the background may still be printing.
      boolean ended =
          Poll.until(
              () -> !child.isAlive() && !child.findDescendants(),
              Collections.min(List.of(wait, left)));
      if (ended || wait.compareTo(left) >= 0) {
        close();
        long took = System.nanoTime() - startedNanos;
        restsUntilNanos = System.nanoTime() + Math.min(2 * took, LONGEST_REST.toNanos());
        verify(child, ended);
      }
    } catch (IOException e) {
      throw new UnreadableEffects("effects.command", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnreadableEffects("effects.command", e);
    }
  }

  private Workload.Execution start() throws IOException {
    for (Path file : List.of(log, output, errors)) {
      Files.deleteIfExists(file);
    }
    startedNanos = System.nanoTime();
    running = launcher.get().start(log, List.of(output, errors));
    return running;
  }

  private void verify(Workload.Execution child, boolean ended)
      throws IOException, UnreadableEffects {
    if (!ended) {
      throw refused(child, "did not end within " + Durations.format(spec.timeout()));
    }
    if (child.exitCode().orElseThrow() != 0) {
      throw refused(child, "exited with code " + child.exitCode().orElseThrow());
    }
    if (child.logCutBecause().isPresent()) {
      throw refused(child, "had its output cut short: " + child.logCutBecause().get());
    }
    if (endsMidLine()) {
      throw refused(child, "stopped in the middle of a line. End every line, the last one too");
    }
    long[] lines = {0};
    LineReader.readAll(output, (line, number) -> lines[0]++);
    // A pipeline's exit code is its last program's, and hides a failure of the first.
    if (lines[0] == 0 && Files.size(errors) > 0) {
      throw refused(child, "printed no effect, and wrote to standard error");
    }
    if (lines[0] < mostLines) {
      throw refused(
          child,
          "printed %d lines after it had printed %d. It must print every effect each time"
              .formatted(lines[0], mostLines));
    }
    mostLines = lines[0];
  }

  private boolean endsMidLine() throws IOException {
    try (var file = new RandomAccessFile(output.toFile(), "r")) {
      file.seek(Math.max(0, file.length() - 1));
      int last = file.read();
      return last >= 0 && last != '\n' && last != '\r';
    }
  }

  private static UnreadableEffects refused(Workload.Execution child, String problem) {
    String tail = child.tail(TAIL_LINES).strip();
    return new UnreadableEffects(
        "effects.command " + problem + "." + (tail.isEmpty() ? "" : " Its output ends:\n" + tail));
  }

  @Override
  public Optional<String> hidesDuplicates() {
    return spec.showsDuplicates()
        ? Optional.empty()
        : Optional.of(
            "Harrier cannot tell whether the command would print a repeated effect twice. If it"
                + " would, set effects.shows-duplicates to true.");
  }

  @Override
  public Optional<String> hidesOrder() {
    return spec.showsOrder()
        ? Optional.empty()
        : Optional.of(
            "Harrier cannot tell whether the command prints the oldest effect first. If it does, set effects.shows-order to true.");
  }

  /** A search index shows writes late, and a process for each look would slow the load. */
  @Override
  public boolean showsEffectsAtOnce() {
    return false;
  }

  @Override
  public void close() {
    if (running != null) {
      running.close();
      running = null;
    }
  }
}
