package dev.harrier.harness.run;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Yaml;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.LedgerException;
import dev.harrier.harness.ledger.LedgerWriter;
import dev.harrier.harness.process.Uninterrupted;
import dev.harrier.harness.scenario.BrokerSettings;
import dev.harrier.harness.scenario.Scenario;
import dev.harrier.harness.stack.RabbitMqVersion;
import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.StackKind;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.launch.Stacks;
import dev.harrier.reports.Reports;
import dev.harrier.reports.summary.ReportException;
import dev.harrier.reports.summary.StackInfo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The runs of one suite, which share one output folder and, as far as they can, one stack. Not
 * thread-safe.
 */
public final class SuiteRunner implements AutoCloseable {
  private static final StackInfo NO_STACK = new StackInfo("none", "none", null, "none", 0);

  private final Path out;
  private final StackRequest request;
  private final @Nullable String label;
  private final Progress progress;
  private final SuiteIndex index;
  private final ImageRequirements images;
  private final Set<Path> planned = new HashSet<>();
  private @Nullable Stack stack;
  private @Nullable StackRequest started;
  private boolean cutShort;
  private boolean outChecked;

  /** Without a kind of stack, the machine's settings choose. */
  public SuiteRunner(
      Path out, @Nullable StackKind kind, @Nullable String label, Progress progress) {
    this(out, kind, null, label, progress);
  }

  /** The same, on a version of RabbitMQ. Without one, the machine's settings choose. */
  public SuiteRunner(
      Path out,
      @Nullable StackKind kind,
      @Nullable String rabbitmq,
      @Nullable String label,
      Progress progress) {
    // Another process may be writing to the same output.
    StackRequest usual =
        StackRequest.of(out.resolve("stack.logs/" + ProcessHandle.current().pid()));
    if (rabbitmq != null) {
      usual = usual.withSetting(RabbitMqVersion.SETTING, rabbitmq);
    }
    this.out = out;
    this.index = new SuiteIndex(out);
    this.request = kind == null ? usual : usual.withKind(kind);
    this.label = label;
    this.progress = progress;
    this.images = new ImageRequirements(progress);
  }

  public Path out() {
    return out;
  }

  public boolean isExternal() {
    return request.kind() == StackKind.EXTERNAL;
  }

  public boolean canRun(Scenario scenario) {
    return !isExternal() || !scenario.needsOwnBroker();
  }

  /** Why the plan cannot run on this runner's stack, if it cannot. */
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
   * Announces runs before the first of them starts. Until each has a verdict the index shows it as
   * unfinished, so a suite that is still running, or was killed, does not read as a pass.
   *
   * @param names the runs' folders, relative to the output
   */
  public void announce(List<Path> names) {
    if (!names.isEmpty()) {
      names.forEach(this::checkFree);
      store(() -> index.plan(names));
      planned.addAll(names);
    }
  }

  /** Takes back announced runs that are no longer needed. */
  public void withdraw(List<Path> names) {
    if (!names.isEmpty()) {
      store(() -> index.withdraw(names));
      names.forEach(planned::remove);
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
    if (!planned.contains(name)) {
      announce(List.of(name));
    }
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
   * Whether a run has recorded an interrupt. A caller with more to run goes on until then: an
   * interrupt that comes between two runs is recorded by the next, so that the reports name it.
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
      images.require(plan.subject());
      plan.subject().stores().stream()
          .filter(store -> !store.alwaysStarted())
          .forEach(store -> Stacks.require(request, store.program()));
      Stack running = stackFor(plan.scenario().broker());
      Optional<String> onHostOnly = plan.subject().redirectingStore();
      if (running.info().kind() == StackKind.DOCKER && onHostOnly.isPresent()) {
        String why = onHostOnly.get() + " does not run in containers. Use --stack native.";
        recordOnly(plan, seed, folder, new Event.NotApplicable(why));
        return;
      }
      try (Resources further = new Resources()) {
        List<Stack> stacks = new ArrayList<>(List.of(running));
        while (stacks.size() < plan.subject().brokers()) {
          stacks.add(further.add(secondStack(running)));
        }
        perform(plan, seed, folder, stacks);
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

  private void perform(Plan plan, long seed, Path folder, List<Stack> stacks) throws IOException {
    Stack running = stacks.get(0);
    StackLogs logs = new StackLogs(running::logFiles);
    progress.step("Running " + plan.scenario().runName() + " on " + plan.subject().name());
    try (LedgerWriter ledger =
        begin(plan, seed, folder, Provenance.describe(running), running.info().kind())) {
      new Run(plan, seed, stacks, folder, ledger, progress).perform();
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
          String command =
              plan.command(seed, kind, folder)
                  + RabbitMqVersion.askedIn(request.settings())
                      .map(version -> " --rabbitmq " + version)
                      .orElse("");
          return LedgerWriter.create(folder, Provenance.header(plan, info, seed, label, command));
        });
  }

  /**
   * A failure to store the result is thrown as an I/O error, so that it is not taken for bad input.
   */
  private RunResult report(Path folder) throws IOException {
    try {
      RunResult result = new RunFolder(folder).judge();
      index.renew();
      return result;
    } catch (LedgerException | ReportException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static void store(Runnable write) {
    try {
      write.run();
    } catch (ReportException e) {
      throw new UncheckedIOException(e.getMessage(), new IOException(e));
    }
  }

  private static InputException taken(Path folder) {
    return new InputException(
        folder + " exists already, and Harrier never overwrites a run. Name another --out.");
  }

  /** A second broker. Harrier starts it even beside an external stack, and it lasts for one run. */
  private Stack secondStack(Stack first) {
    StackKind kind =
        first.info().kind() == StackKind.EXTERNAL ? StackKind.AUTO : first.info().kind();
    return Stacks.start(
        StackRequest.of(request.logFolder().resolve("second-broker"))
            .withKind(kind)
            .withSetting(
                RabbitMqVersion.SETTING, request.settings().get(RabbitMqVersion.SETTING).orElse(""))
            .withSetting("harrier.toxiproxy", "off"),
        line -> {});
  }

  /** Only one stack runs at a time, so that an idle one cannot disturb a measurement. */
  private Stack stackFor(BrokerSettings broker) {
    StackRequest wanted = request.withNodes(broker.nodes()).withBrokerConfig(broker.config());
    if (stack == null || !wanted.equals(started) || !stack.problems().isEmpty()) {
      close();
      stack = Stacks.start(wanted, progress::step);
      started = wanted;
    }
    return stack;
  }
}
