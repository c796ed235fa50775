package dev.harrier.harness.run;

import dev.harrier.harness.check.steps.FailedCase;
import dev.harrier.harness.input.Yaml;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.scenario.Catalogue;
import dev.harrier.harness.scenario.Scenario;
import dev.harrier.reports.summary.OutputFile;
import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.SummaryJson;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes each failed case of {@code every-step} as a scenario that repeats it alone. */
final class CaseFiles {
  private static final String ALONE = "{rate: 5/s, duration: 1s, trickle: 20/s%s}";
  private static final String BACKLOG = "{rate: 5/s, duration: 1s, trickle: 20/s, backlog: 200}";

  private CaseFiles() {}

  /** Each keeps the settings of the run's own scenario, with another load and one fault. */
  static void write(Path runFolder, List<FailedCase> cases) {
    // A ledger can be judged without the rest of its folder.
    if (!Files.exists(runFolder.resolve(RunFolder.SCENARIO))) {
      return;
    }
    for (FailedCase failed : cases) {
      Path file = runFolder.resolve(failed.file());
      Event.StepFound step = failed.step();
      String description = "%s at %s.".formatted(failed.fault().text(), step.label());
      Scenario scenario =
          Scenario.read(
              Catalogue.scenario(RunFolder.SCENARIO, runFolder),
              List.of(
                  "name=step-" + step.step() + "-" + failed.fault().text(),
                  "description=" + quoted(description),
                  "tags=[]",
                  "catches={}",
                  "sweep=null",
                  "load="
                      + (failed.underBacklog() ? BACKLOG : ALONE.formatted(kindOf(step.path()))),
                  "faults=[{do: %s, server: %s, step: %s, occurrence: %d, with-id: %b%s}]"
                      .formatted(
                          faultOf(failed.fault()),
                          step.server(),
                          quoted(step.label()),
                          step.occurrence(),
                          step.withId(),
                          failed.handler().map(CaseFiles::keysOf).orElse(""))));
      OutputFile.write(file, Yaml.write(scenario));
    }
  }

  private static String faultOf(Steps.Fault fault) {
    return switch (fault) {
      case ERROR_BEFORE -> "error-reply";
      case ERROR_AFTER -> "error-reply, applied: true";
      default -> fault.text();
    };
  }

  private static String kindOf(Steps.Path path) {
    return switch (path) {
      case HEALTHY, BACKLOG -> "";
      case RETRY -> ", flaky: 100%";
      case PARKING -> ", poison: 100%";
    };
  }

  private static String quoted(String text) {
    return SummaryJson.format(text).strip();
  }

  private static String keysOf(Event.HandlerFound handler) {
    return ", service: "
        + quoted(handler.service())
        + (handler.queue().isEmpty() ? "" : ", queue: " + quoted(handler.queue()));
  }
}
