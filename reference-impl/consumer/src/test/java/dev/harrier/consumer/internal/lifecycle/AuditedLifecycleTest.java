package dev.harrier.consumer.internal.lifecycle;

import static dev.harrier.consumer.internal.link.FakeBroker.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.Load;
import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.presence.AuditTrail;
import dev.harrier.consumer.internal.support.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditedLifecycleTest {
  private final List<String> events = new CopyOnWriteArrayList<>();
  private final AuditedLifecycle status =
      new AuditedLifecycle(
          ConsumerConfigs.usual(),
          new AuditTrail(
              null,
              List.of(
                  e ->
                      events.add(e.from() + " " + e.to() + " " + e.operator() + " " + e.reason()))),
          () -> new Load(0, Duration.ZERO, 0));

  @Test
  void eachChangeIsAuditedUnderTheRequestThatItCarriesOut() {
    status.subscribed(State.ONLINE);
    status.subscribed(State.ONLINE);
    status.ask(State.OFFLINE, "ops", "upgrade", Duration.ZERO);
    status.ask(State.OFFLINE, "other", "again", Duration.ZERO);
    status.drained();
    status.ask(State.DEGRADED, "ops", "careful", Duration.ZERO);
    status.subscribed(State.DEGRADED);
    status.lost("silence");
    status.subscribed(State.DEGRADED);
    status.incident("overrun");

    eventually(() -> assertThat(events).hasSizeGreaterThan(7));
    assertThat(events)
        .containsExactly(
            "STARTING ONLINE harrier subscribed",
            "ONLINE DRAINING ops upgrade",
            "DRAINING OFFLINE ops upgrade",
            "OFFLINE STARTING ops careful",
            "STARTING DEGRADED ops careful",
            "DEGRADED RECOVERING harrier silence",
            "RECOVERING DEGRADED harrier subscribed",
            "DEGRADED DEGRADED harrier overrun");
  }

  @ParameterizedTest
  @CsvSource({"0, 60", "10, 10", "90, 60"})
  void aRequestCanOnlyShortenTheDrainThatItBegins(int withinMinutes, int expectedMinutes) {
    status.ask(State.OFFLINE, "ops", "upgrade", Duration.ofMinutes(withinMinutes));
    Deadline first = status.drainBy();
    status.ask(State.STOPPED, "ops", "exit", Duration.ofMinutes(30));

    assertThat(status.drainBy()).isEqualTo(first);
    assertThat(Duration.ofNanos(first.remainingNanos()))
        .isBetween(Duration.ofMinutes(expectedMinutes - 2), Duration.ofMinutes(expectedMinutes));
  }
}
