package dev.harrier.harness.fault.step;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.process.Poll;
import dev.harrier.reports.summary.Steps;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Tries one fault at one step, on messages that are sent for it alone. */
record CaseRunner(CaseMessages messages, StepInjector injector) {
  private static final int TRIES = 4;

  /** For a step in a branch that only some messages take. */
  private static final int TRIES_IN_A_BRANCH = 16;

  /** One to be hit, and one to take over. */
  static final int READY = 2;

  private static final Duration QUIET = Duration.ofMillis(30);
  private static final Duration SLACK = Duration.ofSeconds(1);

  /**
   * A step, and how to bring it about.
   *
   * @param workFollowsAck whether its message has steps after its ack
   */
  record Target(
      int number, TracedStep step, MessageKind kind, StepTiming timing, boolean workFollowsAck) {}

  /** Why no further case can be tried. */
  static final class Abandoned extends Exception {
    private static final long serialVersionUID = 1L;

    Abandoned(String why) {
      super(why);
    }
  }

  /** The messages of a backlog that have others ahead of them and behind them. */
  static List<Integer> middleOf(List<Integer> backlog) {
    return backlog.subList(backlog.size() / 3, backlog.size() - backlog.size() / 6);
  }

  /**
   * Records the trial, and tells whether it hit.
   *
   * @param backlog how many messages to send at once; 0 sends one alone
   */
  boolean run(Target target, Steps.Fault fault, int backlog)
      throws InterruptedException, Abandoned {
    Injection injection = messages.injection();
    for (int tries = 1; ; tries++) {
      if (!messages.ready().await(READY)) {
        throw new Abandoned("the instances did not come back after a fault");
      }
      List<Integer> ids = messages.next(Math.max(1, backlog));
      StepAim.Selector selector = selector(target.step(), ids, tries);
      Optional<StepAim.Landing> landing;
      FaultResult result;
      try (StepAim aim = new StepAim(injection, messages.activity(), fault, selector)) {
        if (backlog == 0) {
          messages.send(target.kind(), 1);
        } else {
          messages.sendBacklog(backlog);
        }
        landing = awaitLanding(aim, ids, target.timing().time().multipliedBy(2).plus(SLACK));
        result =
            landing.isEmpty()
                ? FaultResult.miss(aim.whyMissed())
                : injector.finish(fault, landing.get(), target.timing());
      }
      CaseMessages.End end = awaitEnd(ids, target);
      long at = landing.map(each -> each.inFlight().atMicros()).orElse(injection.now());
      if (landing.isPresent() && end != CaseMessages.End.LEFT_THE_QUEUE) {
        List<Integer> held =
            landing.get().inFlight().held().stream().filter(ids::contains).toList();
        injection.record(new Event.Held(injection.number(), held, at));
      }
      boolean settled = end != CaseMessages.End.TIMED_OUT;
      if (settled && landing.isPresent() && breaksConnection(fault, target.step())) {
        checkStillWorks(landing.get().instance(), target);
      }
      if (result.hit()
          || !settled
          || tries == (target.step().always() ? TRIES : TRIES_IN_A_BRANCH)) {
        List<Integer> hitIds =
            landing.stream().flatMap(each -> each.ids().stream()).filter(ids::contains).toList();
        injection.record(
            new Event.StepTried(
                target.number(),
                fault,
                backlog > 0,
                result.hit(),
                result.evidence(),
                at,
                ids.get(0),
                messages.next(1).get(0),
                hitIds,
                settled));
        if (!settled) {
          throw new Abandoned(
              "a message was not settled after " + fault.text() + " at step " + target.number());
        }
        return result.hit();
      }
      // An earlier fault may have left a process unable to take the step, as with a broken
      // connection.
      if (target.step().always() || tries % TRIES == 0) {
        for (String receiver : messages.activity().receiversOf(ids)) {
          injection.instances().named(receiver).awaitGone();
        }
      }
    }
  }

  /** Work that follows the ack must be over too, or the next case's fault would meet it. */
  private CaseMessages.End awaitEnd(List<Integer> ids, Target target) throws InterruptedException {
    CaseMessages.End end = messages.await(ids, QUIET);
    if (end == CaseMessages.End.COMPLETED && target.workFollowsAck()) {
      Duration time = target.timing().time();
      if (target.timing().healthy()) {
        Poll.until(() -> !messages.anyLacksEffect(ids), time.multipliedBy(2));
      }
      messages.await(ids, Collections.min(List.of(time, SLACK)));
    }
    return end;
  }

  private static boolean breaksConnection(Steps.Fault fault, TracedStep step) {
    return (fault == Steps.Fault.REQUEST_LOST || fault == Steps.Fault.REPLY_LOST)
        && !step.settles();
  }

  /**
   * A process that never opens its connection again would harm the messages of later cases. So it
   * is given one more that belongs to this case, and is replaced if it fails on that.
   */
  private void checkStillWorks(Instance instance, Target target) throws InterruptedException {
    Injection injection = messages.injection();
    if (!target.timing().healthy() || target.workFollowsAck() || !instance.takesWork()) {
      return;
    }
    int starts = instance.starts();
    List<Integer> ids = messages.send(MessageKind.OK, messages.instances().size());
    messages.await(ids, Duration.ZERO);
    Duration downstream =
        injection.instances().subject().endsWith(instance.service())
            ? Duration.ZERO
            : target.timing().time().multipliedBy(2).plus(SLACK);
    if (instance.starts() == starts
        && (messages.activity().failedOn(instance.name(), ids)
            || (!injection.effects().offTheWire()
                && !Poll.until(() -> !messages.anyLacksEffect(ids), downstream)))) {
      injection.record(
          new Event.StepBound(
              "A process failed on its next message after its connection to "
                  + target.step().signature().server()
                  + " was reset, and was replaced. Check that it connects again."));
      instance.awaitGone();
    }
  }

  /**
   * Under a backlog, nothing tells which message a step without an id is for. It is aimed at by its
   * count, which falls with each try in case the step comes only once for a batch.
   */
  private static StepAim.Selector selector(TracedStep step, List<Integer> ids, int tries) {
    if (ids.size() == 1) {
      return step.selector(ids::contains);
    }
    return step.withId()
        ? step.selector(middleOf(ids)::contains)
        : step.selectorAfter(Math.max(1, ids.size() / 3 / (tries * tries)));
  }

  /** Gives up once the messages have been done with for a time. */
  private Optional<StepAim.Landing> awaitLanding(StepAim aim, List<Integer> ids, Duration slack)
      throws InterruptedException {
    Injection injection = messages.injection();
    long[] busyMicros = {injection.now()};
    return aim.await(
        () -> {
          if (!messages.activity().completed(ids)) {
            busyMicros[0] = injection.now();
          }
          return injection.now() - busyMicros[0] > slack.toNanos() / 1000;
        },
        injection.aimWithin().plus(slack));
  }
}
