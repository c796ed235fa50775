package dev.harrier.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.Steps.Fault;
import dev.harrier.reports.summary.Steps.Gap;
import dev.harrier.reports.summary.Steps.Step;
import dev.harrier.reports.summary.Steps.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code handlers/cases.yaml}: a service, and what {@code every-step} must say of it. A
 * step is named by its label, or by the label's first words.
 *
 * @param subject a subject file or a built-in subject
 * @param record what Harrier's counts are held to
 * @param breaks exactly the expectations that the run must break
 * @param flaw the case that must be unsafe
 * @param also by step, the only other faults that may be unsafe
 * @param orPassesWithBound for a flaw that only chance can show, a word of the bound that a pass
 *     must state
 */
record HandlerCase(
    String subject,
    EffectRecord record,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> breaks,
    @Nullable Flaw flaw,
    @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, List<Fault>> also,
    @Nullable String orPassesWithBound) {

  /** A fault that does harm at a step, and the pattern of the gap beside that step. */
  record Flaw(String step, Fault fault, String pattern) {
    boolean isAt(Step found, Fault tried) {
      return tried == fault && names(step, found);
    }

    /** A crash tells which side of its step the gap is on. Other faults may show either. */
    boolean isBeside(Gap gap, Step found) {
      boolean follows = gap.step() == found.number() && !gap.before();
      boolean precedes = gap.step() == (gap.before() ? found.number() : found.number() - 1);
      return switch (fault) {
        case CRASH_BEFORE -> precedes;
        case CRASH_AFTER -> follows;
        default -> precedes || follows;
      };
    }
  }

  static Map<String, HandlerCase> all() throws IOException {
    return CaseFile.read("handlers/cases.yaml", HandlerCase.class);
  }

  void assertAgreesWith(Steps steps, boolean passed) {
    assertThat(steps.cases()).as("planned cases").isPositive();
    assertThat(steps.hit()).as("cases that hit").isEqualTo(steps.cases());
    if (passed) {
      assertThat(steps.gaps()).as("gaps").isEmpty();
    }
    if (orPassesWithBound == null) {
      assertThat(unsafeWithoutCause(steps)).as("cases that must be safe").isEmpty();
    } else if (passed) {
      assertThat(steps.bounds()).as("bounds").anyMatch(text -> text.contains(orPassesWithBound));
    }
    if (flaw != null) {
      assertShows(flaw, steps);
    }
  }

  private static void assertShows(Flaw flaw, Steps steps) {
    List<Step> unsafe =
        steps.handler().stream()
            .filter(
                step ->
                    step.cases().stream()
                        .anyMatch(each -> flaw.isAt(step, each.fault()) && each.outcome().unsafe()))
            .toList();
    assertThat(unsafe)
        .as("%s among %s", flaw, steps.handler().stream().map(Step::label).toList())
        .isNotEmpty();
    assertThat(steps.gaps())
        .filteredOn(gap -> unsafe.stream().anyMatch(step -> flaw.isBeside(gap, step)))
        .map(Gap::pattern)
        .as("the gaps beside %s, of %s", flaw.step(), steps.gaps())
        .contains(flaw.pattern());
  }

  private List<String> unsafeWithoutCause(Steps steps) {
    List<String> found = new ArrayList<>();
    for (Step step : steps.handler()) {
      for (Steps.Case each : step.cases()) {
        for (Trial trial : each.trials()) {
          if (trial.outcome().unsafe() && !mayBeUnsafe(step, each.fault(), trial.underBacklog())) {
            found.add(each.fault().text() + " at " + step.label() + ": " + trial.outcome().text());
          }
        }
      }
    }
    return found;
  }

  /** Under a backlog, a fault at any step of one message can catch another in the unsafe gap. */
  private boolean mayBeUnsafe(Step step, Fault fault, boolean underBacklog) {
    if (flaw == null) {
      return false;
    }
    return (underBacklog ? flaw.fault() == fault : flaw.isAt(step, fault))
        || also.entrySet().stream()
            .filter(entry -> underBacklog || names(entry.getKey(), step))
            .anyMatch(entry -> entry.getValue().contains(fault));
  }

  private static boolean names(String words, Step step) {
    return (step.label() + " ").startsWith(words + " ");
  }
}
