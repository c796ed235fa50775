package dev.harrier.harness.fault.step;

import dev.harrier.harness.fault.ExactKill;
import dev.harrier.harness.fault.FreezeProbe;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.ledger.Event;
import dev.harrier.reports.summary.Steps;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Kills processes beside an effect that no fault can hold. Each is frozen many times while it works
 * through a backlog, and killed where it has acked ahead of its effect, or else at random.
 */
record OffWireKills(CaseMessages messages, int backlog) {
  private static final int MOST_KILLS = 12;
  private static final int MOST_FREEZES_BEFORE_A_KILL = 60;
  private static final Duration TIME = Duration.ofSeconds(10);

  /** The settlement, if the handler has one, is the step after which an early ack is shown. */
  void run(OptionalInt settlement) throws InterruptedException, CaseRunner.Abandoned {
    Injection injection = messages.injection();
    long deadline = injection.now() + TIME.toNanos() / 1000;
    int freezes = 0;
    int kills = 0;
    boolean found = false;
    while (!found
        && kills < MOST_KILLS
        && injection.now() < deadline
        && messages.ready().await(CaseRunner.READY)) {
      Instance target =
          messages.instances().stream()
              .filter(each -> each.running() && each.takesWork())
              .max(Comparator.comparingLong(each -> each.broker().lastWorkMicros().orElse(0)))
              .orElseThrow();
      target.freeze(true);
      List<Integer> ids = messages.sendBacklog(backlog);
      int most =
          ThreadLocalRandom.current()
              .nextInt(MOST_FREEZES_BEFORE_A_KILL / 3, MOST_FREEZES_BEFORE_A_KILL);
      FreezeProbe.Result probe = FreezeProbe.run(target, injection, most, TIME);
      long at = injection.now();
      ExactKill.begin(target, injection.relay(), ExactKill.ACK_HEAD_START);
      ExactKill.finish(target);
      freezes += probe.freezes();
      kills++;
      found = probe.earlyAck().isPresent();
      if (messages.await(ids, Duration.ZERO) == CaseMessages.End.TIMED_OUT) {
        throw new CaseRunner.Abandoned("a message was not settled after a kill beside the effect");
      }
      if (found && settlement.isPresent()) {
        injection.record(
            new Event.StepTried(
                settlement.getAsInt(),
                Steps.Fault.CRASH_AFTER,
                true,
                true,
                target.name() + " was killed between its ack and its effect",
                at,
                ids.get(0),
                ids.get(0) + ids.size(),
                List.of(probe.earlyAck().getAsInt()),
                true));
      }
    }
    injection.record(new Event.OffTheWire(freezes, kills));
  }
}
