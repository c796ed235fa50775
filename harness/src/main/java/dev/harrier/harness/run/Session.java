package dev.harrier.harness.run;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Yaml;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.LedgerException;
import dev.harrier.harness.ledger.LedgerWriter;
import dev.harrier.harness.process.Uninterrupted;
import dev.harrier.harness.scenario.Broker;
import dev.harrier.harness.scenario.Scenario;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.StackKind;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.Stacks;
import dev.harrier.reports.Reports;
import dev.harrier.reports.summary.ReportException;
import dev.harrier.reports.summary.StackInfo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A suite in the making: runs that share one output folder and, as far as they can, one stack. Not
 * thread-safe.
 */
public final class Session implements AutoCloseable {
  private static final StackInfo NO_STACK = new StackInfo("none", "none", null, "none", 0);

  private final Path out;
  private final StackRequest request;
  private final @Nullable String label;
  private final Progress progress;
  private @Nullable Stack stack;
  private @Nullable StackRequest started;
  private boolean cutShort;
  private boolean outChecked;

  /** Without a kind of stack, the machine's settings choose. */
  public Session(Path out, @Nullable StackKind kind, @Nullable String label, Progress progress) {
    // Another process may be writing to the same output.
    StackRequest usual =
        StackRequest.of(out.resolve("stack.logs/" + ProcessHandle.current().pid()));
    this.out = out;
    this.request = kind == null ? usual : usual.withKind(kind);
    this.label = label;
    this.progress = progress;
  }

  public Path out() {
    return out;
  }

  public boolean canRun(Scenario scenario) {
    return request.kind() != StackKind.EXTERNAL || !scenario.needsOwnBroker();
  }

  /** Why the plan cannot run on this session's stack, if it cannot. */
  public Optional<String> refusal(Plan plan) {
    return !canRun(plan.scenario())
        ? Optional.of(
            plan.scenario().runName()
                + " needs control of the broker, which an external stack does not give. Run it with"
                + " --stack docker or --stack native.")
        : Optional.empty();
  }

  /**
   * Throws unless the folder, relative to the output, is free, and the index would replace nothing
   * but Harrier's own.
   */
  public void checkFree(Path name) {
    if (Files.exists(out.resolve(name))) {
      throw taken(out.resolve(name));
    }
    if (!outChecked) {
      Reports.checkSuiteFolder(out);
      outChecked = true;
    }
  }

  /**
   * Runs and judges a plan, and renews the index. After an interrupt the run so far is judged, and
   * the flag stays set.
   *
   * @param name the run's folder, relative to the output
   */
  public RunResult run(Plan plan, long seed, Path name) {
    refusal(plan)
        .ifPresent(
            why -> {
              throw new InputException(why);
            });
    checkFree(name);
    Path folder = out.resolve(name);
    Optional<String> missing = plan.scenario().missingFrom(plan.subject());
    try {
      if (missing.isPresent()) {
        recordOnly(plan, seed, folder, new Event.NotApplicable(missing.get()));
      } else {
        perform(plan, seed, folder);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write " + folder + ": " + e.getMessage(), e);
    }
    RunResult result = Uninterrupted.get(() -> report(folder));
    cutShort |= result.summary().doubts().contains(Run.INTERRUPTED);
    return result;
  }

  /**
   * Whether a run has recorded an interrupt. Until one has, the index could pass for that of a
   * whole suite, so a caller that has more to run goes on, and the next run records it at once.
   */
  public boolean wasCutShort() {
    return cutShort;
  }

  @Override
  public void close() {
    if (stack != null) {
      stack.close();
      stack = null;
    }
  }

  private void perform(Plan plan, long seed, Path folder) throws IOException {
    try {
      Stack running = stackFor(plan.scenario().broker());
      try (Stack second = plan.subject().usesSecondBroker() ? secondStack(running) : null) {
        perform(plan, seed, folder, running, second);
      }
    } catch (StackException | SetupException e) {
      if (!Thread.currentThread().isInterrupted()) {
        throw e;
      }
      if (!Files.exists(folder)) {
        recordOnly(plan, seed, folder, new Event.Doubt(Event.Scope.EVIDENCE, Run.INTERRUPTED));
      }
    }
  }

  private void perform(Plan plan, long seed, Path folder, Stack running, @Nullable Stack second)
      throws IOException {
    StackLogs logs = new StackLogs(running);
    progress.step("Running " + plan.scenario().runName() + " on " + plan.subject().name());
    try (LedgerWriter ledger =
        begin(plan, seed, folder, Provenance.describe(running), running.info().kind())) {
      new Run(plan, seed, running, second, folder, ledger, progress).perform();
    }
    Uninterrupted.get(() -> logs.copyTo(folder));
  }

  /** Leaves the ledger of a run that never began. */
  private void recordOnly(Plan plan, long seed, Path folder, Event why) throws IOException {
    try (LedgerWriter ledger = begin(plan, seed, folder, NO_STACK, request.kind())) {
      ledger.event(why);
    }
  }

  private LedgerWriter begin(Plan plan, long seed, Path folder, StackInfo info, StackKind kind) {
    return Uninterrupted.get(
        () -> {
          Files.createDirectories(folder.toAbsolutePath().resolveSibling(""));
          try {
            Files.createDirectory(folder);
          } catch (FileAlreadyExistsException e) {
            throw taken(folder);
          }
          Files.writeString(folder.resolve(RunFolder.SCENARIO), Yaml.write(plan.scenario()));
          return LedgerWriter.create(
              folder, Provenance.header(plan, info, seed, label, plan.command(seed, kind, folder)));
        });
  }

  /** A result that cannot be stored is no result, and no mistake of the user's. */
  private RunResult report(Path folder) throws IOException {
    try {
      RunResult result = new RunFolder(folder).judge();
      renewIndex(out);
      return result;
    } catch (LedgerException | ReportException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** In turn with other processes, or the slower one's index would lack the other's last run. */
  private static synchronized void renewIndex(Path out) throws IOException {
    try (FileChannel lock =
        FileChannel.open(
            out.resolve(".harrier.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      lock.lock();
      Reports.writeSuite(out);
    }
  }

  private static InputException taken(Path folder) {
    return new InputException(
        folder + " exists already, and Harrier never overwrites a run. Name another --out.");
  }

  /** Always Harrier's own, and only for the length of one run. */
  private Stack secondStack(Stack first) {
    StackKind kind =
        first.info().kind() == StackKind.EXTERNAL ? StackKind.AUTO : first.info().kind();
    return Stacks.start(
        StackRequest.of(request.logFolder().resolve("second-broker"))
            .withKind(kind)
            .withSetting("harrier.toxiproxy", "off"),
        line -> {});
  }

  /** Only one stack runs at a time, so that an idle one cannot disturb a measurement. */
  private Stack stackFor(Broker broker) {
    StackRequest wanted = request.withNodes(broker.nodes()).withBrokerConfig(broker.config());
    if (stack == null || !wanted.equals(started) || !stack.problems().isEmpty()) {
      close();
      stack = Stacks.start(wanted, progress::step);
      started = wanted;
    }
    return stack;
  }
}
