package dev.harrier.harness.fault.step;

import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.input.Durations;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.wire.Exchange;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Steps;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Plans the cases of one {@link Handler} from its traces, and runs them in turn. */
final class StepSurvey {
  private static final int MOST_STEPS = 60;

  /** Of a step that a handler takes in a loop. */
  private static final int MOST_OCCURRENCES = 3;

  private static final int SMALLEST_BACKLOG = 12;
  private static final int LARGEST_BACKLOG = 36;
  private static final Duration BACKLOG_TIME = Duration.ofSeconds(6);

  /** An overtaking or a stop under a backlog is what long-pause and rolling-restart try. */
  private static final Set<Steps.Fault> UNDER_BACKLOG =
      EnumSet.complementOf(EnumSet.of(Steps.Fault.OVERTAKEN, Steps.Fault.STOPPED));

  private record Trial(CaseRunner.Target target, Steps.Fault fault, int backlog) {}

  private final Injection injection;
  private final CaseMessages messages;
  private final Duration overtakeFor;
  private final List<CaseRunner.Target> targets = new ArrayList<>();
  private final Set<Exchange.Signature> known = new HashSet<>();
  private final Deque<Trial> trials = new ArrayDeque<>();
  private final Handler handler;
  private final AtomicInteger lastStep;
  private final Set<String> missed = new LinkedHashSet<>();
  private Duration healthyTime = Duration.ZERO;

  /** The steps of all a subject's handlers are numbered in one series. */
  StepSurvey(CaseMessages messages, Duration overtakeFor, AtomicInteger lastStep) {
    this.injection = messages.injection();
    this.messages = messages;
    this.handler = messages.handler();
    this.overtakeFor = overtakeFor;
    this.lastStep = lastStep;
  }

  /** False if its messages take another way through a pipeline, so that there is nothing to try. */
  boolean runHealthy() throws InterruptedException, CaseRunner.Abandoned {
    // The cases of the handler before may have left processes to start, and work to finish.
    messages.ready().await(Integer.MAX_VALUE);
    if (lastStep.get() > 0) {
      injection.brokers().awaitEmpty(injection.aimWithin());
    }
    OptionalInt backlog = planHealthy();
    if (backlog.isEmpty()) {
      return false;
    }
    runTrials();
    if (injection.effectOffTheWire(handler.service())) {
      new OffWireKills(messages, backlog.getAsInt())
          .run(
              targets.stream()
                  .filter(each -> each.step().settles())
                  .mapToInt(CaseRunner.Target::number)
                  .findFirst());
    }
    return true;
  }

  void runFailing() throws InterruptedException, CaseRunner.Abandoned {
    planFailing(Steps.Path.RETRY, MessageKind.FLAKY);
    planFailing(Steps.Path.PARKING, MessageKind.POISON);
    runTrials();
    if (handler.service().servesHttp()) {
      bound("No request of the load was sent twice, so no step of the producer was overtaken.");
      if (handler.subject().effects().entries().size() == 1
          && !handler.subject().stores().isEmpty()) {
        bound(
            "With one effect, a request that is left half done does not show. List the producer's own write under effects too.");
      }
    } else {
      bound(
          messages.instances().size() == 1
              ? "With one instance, no request could be overtaken."
              : "An overtaken request was held for at most "
                  + Durations.format(overtakeFor)
                  + ", so a longer lease never ran out.");
    }
  }

  /** The cases that missed in every try. */
  Set<String> missed() {
    return missed;
  }

  private void runTrials() throws InterruptedException, CaseRunner.Abandoned {
    CaseRunner runner =
        new CaseRunner(messages, new StepInjector(injection, messages.activity(), overtakeFor));
    while (!trials.isEmpty()) {
      Trial trial = trials.removeFirst();
      if (!runner.run(trial.target(), trial.fault(), trial.backlog())) {
        missed.add(trial.fault().text() + " at step " + trial.target().number());
      }
    }
  }

  /** Returns how many messages to send at once; empty if none came to the service. */
  private OptionalInt planHealthy() throws InterruptedException, CaseRunner.Abandoned {
    try (Tracer tracer = new Tracer(messages)) {
      List<Integer> first = messages.next(1);
      Tracer.Result healthy = tracer.healthy().orElse(null);
      if (healthy == null) {
        if (messages.activity().anyFailed(first)) {
          throw new CaseRunner.Abandoned("a request that met no fault got no 2xx");
        }
        if (handler.takesLoad() || messages.activity().allReceived(first)) {
          throw new CaseRunner.Abandoned("a message that met no fault was not settled");
        }
        return OptionalInt.empty();
      }
      healthyTime = healthy.time();
      List<TracedStep> steps = healthy.trace().steps();
      if (steps.isEmpty() && !injection.effectOffTheWire(handler.service())) {
        throw new CaseRunner.Abandoned("the handler took no step that the relay could see");
      }
      bound(healthy.trace().occasional().stream(), "came for too few messages to be aimed at");
      bound(
          steps.stream()
              .filter(step -> step.occurrence() > MOST_OCCURRENCES)
              .map(step -> step.signature().label()),
          "came many times for one message, and only the first "
              + MOST_OCCURRENCES
              + " were tried");
      add(
          Steps.Path.HEALTHY,
          MessageKind.OK,
          healthy,
          steps.stream().filter(step -> step.occurrence() <= MOST_OCCURRENCES).toList(),
          0);
      // The last messages of a backlog must not be called stuck for waiting their turn.
      if (healthy.time().multipliedBy(2L * SMALLEST_BACKLOG).compareTo(injection.terms().patience())
          > 0) {
        bound(
            "A message takes "
                + Words.millis(healthy.time().toMillis())
                + ", so no case was tried under a backlog. To have that, raise held-done-within.");
        return OptionalInt.of(messages.instances().size());
      }
      long fits = BACKLOG_TIME.toMillis() / Math.max(1, healthy.time().toMillis());
      int backlog = (int) Math.max(SMALLEST_BACKLOG, Math.min(LARGEST_BACKLOG, fits));
      planBacklog(tracer.backlog(backlog), backlog);
      return OptionalInt.of(backlog);
    }
  }

  private void planBacklog(Tracer.Result traced, int backlog) throws CaseRunner.Abandoned {
    List<String> absent = new ArrayList<>();
    for (CaseRunner.Target target : targets) {
      if (traced.trace().steps().stream().anyMatch(target.step()::sameAs)) {
        faultsAt(target.step(), true)
            .forEach(fault -> trials.add(new Trial(target, fault, backlog)));
      } else {
        absent.add(target.step().signature().label());
      }
    }
    bound(absent.stream(), "did not come under a backlog, and was tried with one message only");
    List<TracedStep> further =
        traced.trace().beyond(known).stream()
            .filter(step -> step.withId() && !known.contains(step.signature()))
            .toList();
    add(Steps.Path.BACKLOG, MessageKind.OK, traced, further, backlog);
  }

  private void planFailing(Steps.Path path, MessageKind kind)
      throws InterruptedException, CaseRunner.Abandoned {
    if (!handler.subject().inputs().get(handler.input()).messages().isOffered(kind)) {
      bound(
          (handler.queue().isEmpty() ? "The subject" : handler.queue())
              + " offers no "
              + kind.text()
              + " message, so its "
              + path.text()
              + " path was not traced.");
      return;
    }
    messages.ready().await(CaseRunner.READY);
    try (Tracer tracer = new Tracer(messages)) {
      Tracer.Result traced = tracer.failing(kind, healthyTime.multipliedBy(2).plusSeconds(1));
      if (!handler.takesLoad() && !messages.activity().allReceived(List.of(traced.tracedId()))) {
        return; // It failed in an earlier service.
      }
      String limit = Durations.format(injection.aimWithin());
      if (!traced.whole() && !messages.activity().completed(List.of(traced.tracedId()))) {
        bound(
            "A "
                + kind.text()
                + " message was not settled within "
                + limit
                + ", so the "
                + path.text()
                + " path was not tried.");
        return;
      }
      if (!traced.whole()) {
        bound("Only the first " + limit + " of the " + path.text() + " path were traced.");
      }
      add(path, kind, traced, traced.trace().beyond(known), 0);
    }
  }

  private void add(
      Steps.Path path, MessageKind kind, Tracer.Result traced, List<TracedStep> steps, int backlog)
      throws CaseRunner.Abandoned {
    boolean workFollowsAck = traced.trace().steps().stream().anyMatch(TracedStep::afterSettlement);
    steps.forEach(step -> known.add(step.signature()));
    if (!steps.isEmpty() && !handler.name().isEmpty()) {
      injection.record(
          new Event.HandlerFound(
              lastStep.get() + 1, handler.name(), handler.service().name(), handler.queue()));
    }
    for (TracedStep step : steps) {
      if (targets.size() == MOST_STEPS) {
        throw new CaseRunner.Abandoned("the handler has over " + MOST_STEPS + " steps");
      }

      boolean healthy = kind == MessageKind.OK;
      var timing =
          new StepTiming(traced.time(), step.afterSettlement(), healthy, Set.copyOf(known));
      var target =
          new CaseRunner.Target(lastStep.incrementAndGet(), step, kind, timing, workFollowsAck);
      List<Steps.Fault> faults = faultsAt(step, backlog > 0);
      Exchange.Signature signature = step.signature();
      targets.add(target);
      faults.forEach(fault -> trials.add(new Trial(target, fault, backlog)));
      injection.record(
          new Event.StepFound(
              target.number(),
              path,
              signature.server(),
              signature.label(),
              step.occurrence(),
              step.withId(),
              signature.replies(),
              step.settles(),
              step.afterSettlement(),
              traced.tracedId(),
              faults));
      injection.report(
          "step " + target.number() + ": " + signature.server() + " " + signature.label());
    }
  }

  private List<Steps.Fault> faultsAt(TracedStep step, boolean underBacklog) {
    boolean canBeOvertaken =
        !step.afterSettlement()
            && messages.instances().size() > 1
            && !handler.service().servesHttp();
    return Stream.of(Steps.Fault.values())
        .filter(fault -> StepAim.canBeDone(fault, step.signature()))
        .filter(fault -> fault != Steps.Fault.OVERTAKEN || canBeOvertaken)
        .filter(fault -> !underBacklog || UNDER_BACKLOG.contains(fault))
        .toList();
  }

  private void bound(Stream<String> labels, String why) {
    labels.distinct().forEach(label -> bound(label + " " + why + "."));
  }

  private void bound(String sentence) {
    injection.record(new Event.StepBound(sentence));
  }
}
