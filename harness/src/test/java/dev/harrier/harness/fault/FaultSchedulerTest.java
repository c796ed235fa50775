package dev.harrier.harness.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.harrier.harness.input.Source;
import dev.harrier.harness.input.Yaml;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.stack.StackException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Three instances, a load of 3 s, and faults that take 100 ms with their recovery. */
@Timeout(30)
class FaultSchedulerTest {
  private static final long START_MICROS = 7_000_000;

  record Steps(List<ScheduledFault> faults) {}

  /** Each of the scheduler's threads has its own time, so a history never depends on a race. */
  private final ThreadLocal<Long> micros = ThreadLocal.withInitial(() -> START_MICROS);

  private final List<String> history = new CopyOnWriteArrayList<>();
  private final List<Event> events = new CopyOnWriteArrayList<>();
  private BooleanSupplier hits = () -> true;

  private final class FakeRun implements FaultScheduler.Injector, Recorder {
    @Override
    public List<Integer> targetsOf(ScheduledFault scheduled) {
      return scheduled.targetsAmong(3);
    }

    @Override
    public boolean loadOffered() {
      return millis() >= 3_000;
    }

    @Override
    public boolean inject(ScheduledFault step, int position) {
      history.add(millis() + " " + step.fault().kind() + " " + (position + 1));
      pass(100_000);
      return hits.getAsBoolean();
    }

    @Override
    public long nowMicros() {
      return micros.get();
    }

    @Override
    public void event(Event event) {
      events.add(event);
    }

    private long millis() {
      return (nowMicros() - START_MICROS) / 1000;
    }
  }

  private void pass(long time) {
    micros.set(micros.get() + Math.max(0, time));
  }

  private FaultScheduler start(FaultScheduler.Sleeper sleeper, String... steps) {
    Source text = Source.of("steps", "faults: [{" + String.join("}, {", steps) + "}]");
    FakeRun run = new FakeRun();
    return new FaultScheduler(Yaml.read(text, Steps.class, List.of()).faults(), run, run, sleeper);
  }

  /** Each injection, as its time in milliseconds, its kind and its instance. */
  private List<String> historyOf(String... steps) {
    history.clear();
    try (FaultScheduler scheduler = start(this::pass, steps)) {
      await().pollInterval(Duration.ofMillis(1)).until(scheduler::finished);
    }
    return history;
  }

  @Test
  void atCountsFromTheStartAndAfterFromTheRecoveryBefore() {
    assertThat(historyOf("at: 1s, do: crash", "after: 2s, do: reset", "do: crash"))
        .containsExactly("1000 crash 1", "3100 reset 1", "3200 crash 1");
    assertThat(events).isEmpty();
  }

  @Test
  void aStepWithItsOwnTimeDoesNotWaitForThoseAboveIt() {
    assertThat(historyOf("at: 5s, do: crash", "at: 1s, do: reset", "after: 1s, do: crash"))
        .containsExactlyInAnyOrder("1000 reset 1", "2100 crash 1", "5000 crash 1");
  }

  @Test
  void timesRestsBetweenFaultsOnlyAndOutlastsTheLoad() {
    assertThat(historyOf("at: 2s, do: crash, times: 3, every: 1s", "do: reset"))
        .containsExactly("2000 crash 1", "3100 crash 1", "4200 crash 1", "4300 reset 1");
  }

  @Test
  void throughoutEndsWithTheLoadEvenInMidRest() {
    assertThat(historyOf("do: crash, throughout: true, every: 1s", "do: reset"))
        .containsExactly("0 crash 1", "1100 crash 1", "2200 crash 1", "3000 reset 1");
  }

  @Test
  void throughoutStillDoesItsTimesAfterTheLoad() {
    assertThat(historyOf("at: 4s, do: crash, throughout: true, times: 2"))
        .containsExactly("4000 crash 1", "4600 crash 1");
  }

  @Test
  void aTargetIsOneInstanceOrEachInTurn() {
    assertThat(historyOf("do: crash, target: consumer-2")).containsExactly("0 crash 2");
    assertThat(historyOf("do: crash, target: all, times: 2, every: 900ms"))
        .containsExactly(
            "0 crash 1",
            "1000 crash 2",
            "2000 crash 3",
            "3000 crash 1",
            "4000 crash 2",
            "5000 crash 3");
  }

  @Test
  void aMissEndsItsStepAndNotTheNext() {
    hits = () -> history.size() != 2;

    assertThat(historyOf("do: crash, target: all, times: 5", "do: reset"))
        .containsExactly("0 crash 1", "600 crash 2", "700 reset 1");
  }

  @Test
  void whateverAFaultThrowsBecomesADoubtAndEndsTheStepsThatFollowIt() {
    hits =
        () -> {
          throw new NoClassDefFoundError("Gone");
        };
    assertThat(historyOf("do: crash, times: 2", "do: reset")).containsExactly("0 crash 1");
    hits =
        () -> {
          throw new StackException("Redis did not answer");
        };
    assertThat(historyOf("do: crash", "do: reset")).containsExactly("0 crash 1");

    assertThat(events)
        .containsExactly(
            new Event.Doubt(
                Event.Scope.EVIDENCE, "A fault failed: java.lang.NoClassDefFoundError: Gone"),
            new Event.Doubt(Event.Scope.EVIDENCE, "A fault failed: Redis did not answer"));
  }

  @Test
  void closingDropsAFaultThatIsNotYetDue() {
    FaultScheduler scheduler = start(time -> new CountDownLatch(1).await(), "at: 1s, do: crash");
    assertThat(scheduler.finished()).isFalse();

    scheduler.close();

    assertThat(scheduler.finished()).isTrue();
    assertThat(history).isEmpty();
    assertThat(events).isEmpty();
  }
}
