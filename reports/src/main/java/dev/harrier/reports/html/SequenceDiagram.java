package dev.harrier.reports.html;

import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.Steps.Gap;
import dev.harrier.reports.summary.Steps.Step;
import java.util.List;
import java.util.stream.Stream;

/** Where the parts of a handler's sequence diagram go. The service's lifeline is the leftmost. */
public record SequenceDiagram(Steps steps) {
  /** The server that delivers. It has a lifeline even if no step goes to it, as with auto-ack. */
  public static final String BROKER = "rabbitmq";

  /** From left to right: the broker, then the others as the handler first calls them. */
  public List<String> servers() {
    return Stream.concat(Stream.of(BROKER), steps.handler().stream().map(Step::server))
        .distinct()
        .toList();
  }

  /** Where a handler's work comes from. */
  public String sourceOf(Steps.Section section) {
    return steps.in(section).stream().anyMatch(step -> step.server().equals(Step.CLIENT))
        ? Step.CLIENT
        : BROKER;
  }

  /** How many lifelines to the right of the service's a server's lies. */
  public int distanceTo(String server) {
    return servers().indexOf(server) + 1;
  }

  /** The ways in which the gap on one side of a step is unsafe. */
  public List<Gap> gaps(Step step, boolean before) {
    return steps.gaps().stream()
        .filter(gap -> gap.step() == step.number() && gap.before() == before)
        .toList();
  }

  /** The gap at which this gap's remedy is spelt out: the first that has it. */
  public Gap firstWithRemedyOf(Gap gap) {
    return steps.gaps().stream()
        .filter(each -> each.remedy().equals(gap.remedy()))
        .findFirst()
        .orElse(gap);
  }

  public String anchor(Gap gap) {
    return "gap-" + (steps.gaps().indexOf(gap) + 1);
  }
}
