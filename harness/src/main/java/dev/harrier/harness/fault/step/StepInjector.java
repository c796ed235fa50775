package dev.harrier.harness.fault.step;

import dev.harrier.harness.fault.ExactKill;
import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.topology.Topology;
import dev.harrier.harness.wire.Exchange;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Steps;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * Does the rest of a fault once its {@link StepAim} has landed. A process that it ends has gone
 * when it returns, and is the caller's to replace.
 *
 * @param overtakeFor how long a request is held while another instance keeps trying
 */
record StepInjector(Injection injection, Activity activity, Duration overtakeFor) {
  /** An instance that has sent nothing for this long waits for the step that is held. */
  private static final Duration QUIET = Duration.ofMillis(50);

  private static final Duration LONGEST_LINGER = Duration.ofMillis(500);

  /** A request with no reply for this long waits for a lock. */
  private static final Duration BLOCKED = Duration.ofMillis(250);

  private static final Duration BACK_FROM_DELAY = Duration.ofMillis(250);

  /** For a stop signal to reach the service's shutdown hooks. */
  private static final Duration SHUTDOWN_BEGINS = Duration.ofMillis(400);

  /** For the rest of a handler, up to its ack. */
  private static final Duration REST_OF_HANDLER = Duration.ofSeconds(2);

  static boolean endsProcess(Steps.Fault fault) {
    return fault == Steps.Fault.CRASH_BEFORE
        || fault == Steps.Fault.CRASH_AFTER
        || fault == Steps.Fault.STOPPED;
  }

  FaultResult finish(Steps.Fault fault, StepAim.Landing landing, StepTiming timing)
      throws InterruptedException {
    Exchange exchange = landing.exchange();
    String name = landing.instance().name();
    String step = exchange.signature().label();
    return switch (fault) {
      case CRASH_BEFORE -> {
        if (!exchange.signature().kind().settles()) {
          // An ack that does not wait for this step may still be some way off, as on a timer.
          Duration ackDue = timing.afterSettlement() ? REST_OF_HANDLER : timing.oneDelivery();
          await(() -> activity.anyCompleted(landing.ids()), ackDue);
        }
        // Its other connections go as far as they can, so that all earlier bytes arrive.
        await(() -> activity.quiet(name, QUIET), LONGEST_LINGER);
        kill(landing);
        yield FaultResult.hit(name + " was killed, and " + step + " never arrived");
      }
      case CRASH_AFTER -> {
        if (exchange.signature().replies()) {
          kill(landing);
        } else {
          ExactKill.finish(landing.instance());
        }
        yield FaultResult.hit(name + " was killed as " + step + " took effect");
      }
      case REQUEST_LOST, REPLY_LOST -> {
        injection.relay().run(exchange::reset);
        yield FaultResult.hit(
            "the connection of "
                + name
                + " was reset, and "
                + step
                + (fault == Steps.Fault.REQUEST_LOST ? " never arrived" : " had taken effect"));
      }
      case ERROR_BEFORE, ERROR_AFTER ->
          FaultResult.hit(
              name
                  + " got "
                  + (exchange.signature().kind() == Exchange.Kind.PUBLISH ? "a nack" : "a 503")
                  + " for "
                  + step
                  + (fault == Steps.Fault.ERROR_BEFORE
                      ? ", which had no effect"
                      : ", which had taken effect"));
      case OVERTAKEN -> overtake(landing, timing);
      case STOPPED -> stop(landing);
    };
  }

  private void kill(StepAim.Landing landing) throws InterruptedException {
    boolean acked = activity.anyCompleted(landing.ids());
    ExactKill.begin(
        landing.instance(), injection.relay(), acked ? ExactKill.ACK_HEAD_START : Duration.ZERO);
    ExactKill.finish(landing.instance());
  }

  /** The broker gives up on the target's connection, as in a partition, and redelivers. */
  private FaultResult overtake(StepAim.Landing landing, StepTiming timing)
      throws InterruptedException {
    Instance target = landing.instance();
    long since = injection.now();
    Set<String> others = new HashSet<>();
    target.broker().network().cutOffConsumers();
    try {
      await(
          () -> {
            others.addAll(activity.receiversOf(landing.ids()));
            others.remove(target.name());
            return !others.isEmpty();
          },
          injection.aimWithin());
      if (others.isEmpty()) {
        return FaultResult.miss("no other instance was given the message");
      }
      // Neither a long poll in the background nor a step that is always slow waits for a lock.
      Predicate<Exchange> mayWaitForLock =
          each ->
              others.contains(each.instance())
                  && (!each.ids().isEmpty() || timing.steps().contains(each.signature()));
      Duration blocked = BLOCKED.plus(timing.oneDelivery());
      await(
          () -> finished(landing.ids(), timing) || activity.blocked(mayWaitForLock, since, blocked),
          overtakeFor);
      return FaultResult.hit(
          "%s of %s was held for %s, while %s had the message and %s"
              .formatted(
                  landing.exchange().signature().label(),
                  target.name(),
                  Words.time(injection.now() - since),
                  Words.list(List.copyOf(others)),
                  activity.completed(landing.ids()) ? "settled it" : "could not finish it"));
    } finally {
      injection.relay().run(landing.exchange()::release);
      // It learns of the cut only when it has finished, and tries to ack.
      await(() -> target.broker().sentOnDropped() || !target.running(), REST_OF_HANDLER);
      await(() -> activity.quiet(target.name(), QUIET), LONGEST_LINGER);
      target.broker().network().resetDropped();
    }
  }

  /**
   * An instance that finds the message claimed may put it in a delay queue, to try again later. One
   * that is on its way back from there is in no queue, so it takes two counts to be sure.
   */
  private boolean finished(Set<Integer> ids, StepTiming timing) {
    BooleanSupplier atRest = () -> activity.completed(ids) && activity.noWork(ids, QUIET);
    if (!timing.healthy() || !activity.anyHandedOn(ids)) {
      return atRest.getAsBoolean();
    }
    Topology queues = injection.brokers().topology();
    if (!atRest.getAsBoolean() || queues.holdsDelayedMessages()) {
      return false;
    }
    LockSupport.parkNanos(BACK_FROM_DELAY.toNanos());
    return !queues.holdsDelayedMessages()
        && activity.completed(ids)
        && activity.noWork(ids, BACK_FROM_DELAY);
  }

  private FaultResult stop(StepAim.Landing landing) throws InterruptedException {
    Instance target = landing.instance();
    long asked = injection.now();
    target.askToStop();
    try {
      await(() -> !target.running(), SHUTDOWN_BEGINS);
    } finally {
      injection.relay().run(landing.exchange()::release);
    }
    Event.Drained drained = target.awaitStop(asked);
    injection.record(drained);
    target.awaitGone();
    return FaultResult.hit(
        "%s %s, with %s held"
            .formatted(target.name(), drained.how(), landing.exchange().signature().label()));
  }

  private static void await(BooleanSupplier condition, Duration limit) throws InterruptedException {
    Poll.until(condition, limit, Activity.POLL_INTERVAL);
  }
}
