package dev.harrier.harness.fault.measure;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.StackFault;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Durations;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.input.Named;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.process.Redaction;
import dev.harrier.harness.process.Workload;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.Template;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a command, with the subject's placeholders and environment. No shell reads it.
 *
 * @param tool one of the subject's tools, whose words go before {@code command}
 * @param until leaves it running for the rest of the run, once it has printed this
 * @param within how long it may take to exit, or to print that
 */
@Named("run")
record RunTool(
    @Nullable String tool,
    @Default("[]") List<Template> command,
    @Nullable String until,
    @Default("60s") Duration within)
    implements StackFault {
  private static final int TAIL_LINES = 200;
  private static final int LONGEST_TEXT = 240;

  RunTool {
    if (tool == null && command.isEmpty()) {
      throw new IllegalArgumentException("run needs a command, or one of the subject's tools.");
    }
    if (until != null && until.isBlank()) {
      throw new InvalidKey("until", "needs some text that the command prints.");
    }
    command.forEach(Subject::checkPlaceholders);
  }

  @Override
  public String target() {
    return Stream.concat(Stream.ofNullable(tool), command.stream().map(Template::toString))
        .takeWhile(word -> !word.startsWith("--"))
        .limit(4)
        .map(Redaction::ofUrls)
        .collect(Collectors.joining(" "));
  }

  @Override
  public Optional<String> missingFrom(Subject subject) {
    return tool == null || subject.file().tools().containsKey(tool)
        ? Optional.empty()
        : Optional.of("The subject names no tool \"" + tool + "\".");
  }

  @Override
  public FaultResult inject(Injection injection) throws InterruptedException {
    List<Template> words = new ArrayList<>();
    if (tool != null) {
      words.addAll(injection.instances().subject().file().tools().getOrDefault(tool, List.of()));
    }
    words.addAll(command);
    try {
      Workload.Execution child = injection.tools().start("run-" + injection.number(), words);
      return until == null ? awaitExit(child) : awaitText(child, until, injection);
    } catch (IOException e) {
      return FaultResult.miss("it did not start: " + e.getMessage());
    }
  }

  private FaultResult awaitExit(Workload.Execution child) throws InterruptedException {
    if (!child.awaitExit(within)) {
      child.close();
      return FaultResult.miss(
          "it had not exited after " + Durations.format(within) + quoteOutput(child));
    }
    int code = child.exitCode().orElseThrow();
    return new FaultResult(code == 0, "it exited with code " + code + quoteOutput(child));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Recording never throws.
  private FaultResult awaitText(Workload.Execution child, String text, Injection injection)
      throws InterruptedException {
    Poll.until(() -> !child.isAlive() || child.tail(TAIL_LINES).contains(text), within);
    if (!child.isAlive()) {
      return FaultResult.miss(
          "it exited with code " + child.exitCode().orElseThrow() + quoteOutput(child));
    }
    if (!child.tail(TAIL_LINES).contains(text)) {
      child.close();
      return FaultResult.miss(
          "it had not printed \"" + text + "\" after " + Durations.format(within));
    }

    Consumer<Integer> reportEarlyExit =
        code -> {
          if (!injection.tools().closed()) {
            String why = "\"" + target() + "\" was to last the run, and exited with code " + code;
            injection.record(new Event.Doubt(Event.Scope.COVERAGE, why + "."));
          }
        };
    child.onExit().thenAccept(reportEarlyExit);
    return FaultResult.hit("it is running" + quoteOutput(child));
  }

  private static String quoteOutput(Workload.Execution child) {
    String tail = child.tail(3).strip().replaceAll("\\s+", " ");
    return tail.isEmpty()
        ? ""
        : ", saying \"" + tail.substring(0, Math.min(tail.length(), LONGEST_TEXT)) + "\"";
  }
}
