package dev.harrier.harness.fault.step;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.reports.summary.Spelling;
import dev.harrier.reports.summary.Steps;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Tries one fault at one step, on messages that are sent for it alone. */
record CaseRunner(CaseMessages messages, StepInjector injector) {
  private static final int TRIES = 4;

  /** One to be hit, and one to take over. */
  private static final int READY = 2;

  private static final Duration QUIET = Duration.ofMillis(30);
  private static final Duration SLACK = Duration.ofSeconds(1);

  /**
   * A step, and how to bring it about.
   *
   * @param time how long its message took when it was traced
   * @param trailing how long work may go on after a message's ack, with nothing on the wire
   */
  record Target(int number, TracedStep step, MessageKind kind, Duration time, Duration trailing) {}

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
        landing = awaitLanding(aim, ids, target.time().multipliedBy(2).plus(SLACK));
        result =
            landing.isEmpty()
                ? FaultResult.miss(aim.whyMissed())
                : injector.finish(fault, landing.get(), target.step().afterSettlement());
      }
      CaseMessages.End end = messages.await(ids, QUIET.plus(target.trailing()));
      long at = landing.map(each -> each.inFlight().atMicros()).orElse(injection.now());
      if (landing.isPresent() && end != CaseMessages.End.LEFT_THE_QUEUE) {
        injection.record(new Event.Held(injection.number(), landing.get().inFlight().held(), at));
      }
      boolean settled = end != CaseMessages.End.TIMED_OUT;
      if (result.hit() || !settled || tries == TRIES) {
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
                ids.get(0) + ids.size(),
                hitIds,
                settled));
        if (!settled) {
          throw new Abandoned(
              "a message was not settled after "
                  + Spelling.of(fault)
                  + " at step "
                  + target.number());
        }
        return result.hit();
      }
      // An earlier fault may have left a process unable to take the step, as with a broken
      // connection.
      for (String receiver : messages.activity().receiversOf(ids)) {
        injection.instances().named(receiver).awaitGone();
      }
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
