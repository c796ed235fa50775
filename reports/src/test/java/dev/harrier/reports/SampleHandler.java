package dev.harrier.reports;

import static dev.harrier.reports.summary.Steps.Fault.CRASH_AFTER;
import static dev.harrier.reports.summary.Steps.Fault.CRASH_BEFORE;
import static dev.harrier.reports.summary.Steps.Fault.OVERTAKEN;
import static dev.harrier.reports.summary.Steps.Fault.REPLY_LOST;
import static dev.harrier.reports.summary.Steps.Fault.REQUEST_LOST;
import static dev.harrier.reports.summary.Steps.Fault.STOPPED;

import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.Steps.Case;
import dev.harrier.reports.summary.Steps.Fault;
import dev.harrier.reports.summary.Steps.Gap;
import dev.harrier.reports.summary.Steps.Outcome;
import dev.harrier.reports.summary.Steps.Path;
import dev.harrier.reports.summary.Steps.Step;
import dev.harrier.reports.summary.Steps.Trial;
import dev.harrier.reports.summary.Story;
import java.util.ArrayList;
import java.util.List;

/** Builds the steps of a made-up handler. Each case is safe until told otherwise. */
public final class SampleHandler {
  public static final String LOSES =
      "a crash here loses the message: it is marked as done, and its effect never happens";
  public static final String ONE_TRANSACTION = "Commit the mark and the effect in one transaction.";
  public static final String BOUND =
      "Writes to files and logs are off the wire, and were not held.";

  private final List<Step> steps = new ArrayList<>();
  private final List<Gap> gaps = new ArrayList<>();
  private final String text;
  private Path path = Path.HEALTHY;

  /** The text is added to every piece of free text. */
  public SampleHandler(String text) {
    this.text = text;
  }

  /** Three steps and 17 cases, of which two lose a message. */
  public static SampleHandler markThenAct(String text) {
    return new SampleHandler(text)
        .step("redis", "SET seen:ID NX")
        .outcome(CRASH_AFTER, Outcome.LOST, Outcome.LOST)
        .gap(false, "mark-before-effect", LOSES, ONE_TRANSACTION)
        .step("postgres", "INSERT INTO orders")
        .outcome(CRASH_BEFORE, Outcome.LOST, Outcome.LOST)
        .ack();
  }

  /** Twelve steps on five servers and four paths, none of them unsafe. */
  public static SampleHandler large() {
    return new SampleHandler("")
        .step("redis", "SET lease:ID NX PX")
        .step("postgres", "BEGIN")
        .step(
            "postgres",
            "INSERT INTO processed_messages (message_id, consumer_group) ON CONFLICT (message_id) DO NOTHING")
        .step("http", "POST /charge")
        .outcome(REPLY_LOST, Outcome.REPEATED, Outcome.SAFE)
        .outcome(Fault.ERROR_BEFORE, Outcome.PARKED, Outcome.SAFE)
        .step("postgres", "COMMIT")
        .ack()
        .on(Path.BACKLOG)
        .step("mongodb", "insert audit_events")
        .step("redis", "EVALSHA lease:ID")
        .on(Path.RETRY)
        .step("postgres", "ROLLBACK")
        .step("rabbitmq", "basic.publish orders.retry")
        .on(Path.PARKING)
        .step("rabbitmq", "basic.publish orders.parked")
        .ack();
  }

  public SampleHandler on(Path value) {
    path = value;
    return this;
  }

  public SampleHandler step(String server, String label) {
    boolean canRefuse = server.equals("http") || server.equals("rabbitmq");
    return add(
        server,
        label,
        true,
        canRefuse
            ? List.of(Fault.values())
            : List.of(CRASH_BEFORE, CRASH_AFTER, REQUEST_LOST, REPLY_LOST, OVERTAKEN, STOPPED));
  }

  public SampleHandler ack() {
    return add(
        "rabbitmq",
        "basic.ack",
        false,
        List.of(CRASH_BEFORE, CRASH_AFTER, REQUEST_LOST, OVERTAKEN, STOPPED));
  }

  /** Sets what a fault does at the latest step. */
  public SampleHandler outcome(Fault fault, Outcome alone, Outcome underBacklog) {
    steps
        .get(steps.size() - 1)
        .cases()
        .replaceAll(
            each -> each.fault() == fault ? tried(steps.size(), fault, alone, underBacklog) : each);
    return this;
  }

  /** Adds a gap beside the latest step. */
  public SampleHandler gap(boolean before, String pattern, String happens, String remedy) {
    gaps.add(new Gap(steps.size(), before, pattern + text, happens + text, remedy + text));
    return this;
  }

  public Steps build() {
    List<Case> cases = steps.stream().flatMap(step -> step.cases().stream()).toList();
    int hit = (int) cases.stream().filter(each -> each.outcome() != Outcome.MISSED).count();
    return new Steps(steps.size(), cases.size(), hit, steps, gaps, List.of(BOUND + text));
  }

  private SampleHandler add(String server, String label, boolean replies, List<Fault> faults) {
    int number = steps.size() + 1;
    List<Case> cases = new ArrayList<>();
    faults.forEach(fault -> cases.add(tried(number, fault, Outcome.SAFE, Outcome.SAFE)));
    steps.add(new Step(number, null, path, server + text, label + text, replies, cases));
    return this;
  }

  private Case tried(int step, Fault fault, Outcome alone, Outcome underBacklog) {
    Outcome gravest = alone.compareTo(underBacklog) < 0 ? alone : underBacklog;
    String name = step + "-" + fault.text();
    return new Case(
        fault,
        gravest,
        List.of(trial(name, false, alone), trial(name, true, underBacklog)),
        gravest.unsafe() ? "cases/" + name + ".yaml" : null);
  }

  private Trial trial(String name, boolean underBacklog, Outcome outcome) {
    if (outcome == Outcome.MISSED) {
      return new Trial(underBacklog, outcome, "The step did not come." + text, null);
    }
    Story story =
        new Story(
            "m-" + name + text,
            "ended as " + outcome.text() + text,
            List.of(
                new Story.Line(4200L, "published and confirmed"),
                new Story.Line(4203L, "delivered to consumer-1" + text),
                new Story.Line(4205L, "consumer-1 was killed"),
                new Story.Line(4790L, "delivered again to consumer-2"),
                new Story.Line(4793L, "acknowledged by consumer-2"),
                new Story.Line(null, outcome == Outcome.LOST ? "no effect" : "took effect")));
    return new Trial(underBacklog, outcome, "The request was held for " + name + "." + text, story);
  }
}
