package dev.harrier.fleet.heal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.Identity;
import dev.harrier.consumer.Load;
import dev.harrier.consumer.Presence;
import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.presence.Heartbeat;
import dev.harrier.fleet.control.Instance;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TroubleDetectorTest {
  private final TroubleDetector detector =
      new TroubleDetector(
          new Thresholds(
              3, Duration.ofSeconds(5), 0.9, Duration.ofSeconds(1), 1000L, Duration.ofSeconds(4)),
          instance -> instance.name().equals("polite"));
  private int second;

  private static Instance instance(String name, int stalledSeconds, Load load, int held) {
    Identity identity = new Identity(name, "g", "q", name, 1, "1");
    return new Instance(
        new Heartbeat(
            new Presence(
                identity,
                State.ONLINE,
                Instant.EPOCH,
                load,
                held,
                0,
                Duration.ofSeconds(stalledSeconds),
                name,
                State.ONLINE,
                0),
            false,
            ""),
        State.ONLINE,
        List.of());
  }

  private static Instance stalled(String name, int seconds) {
    return instance(name, seconds, new Load(0, Duration.ZERO, 0), 1);
  }

  private static Instance well(String name) {
    return stalled(name, 0);
  }

  /** Looks so many times, a second apart, and gives the reason of the first trouble. */
  private String look(int times, Instance... group) {
    List<String> reasons = new ArrayList<>();
    for (int i = 0; i < times; i++) {
      detector
          .examine(List.of(group), Duration.ofSeconds(second++))
          .ifPresent(found -> reasons.add(found.reason()));
    }
    return reasons.isEmpty() ? "" : reasons.get(0);
  }

  @Test
  void sickSamplesCountOnlyInARow() {
    assertThat(look(2, stalled("a", 5)) + look(1, stalled("a", 4)) + look(2, stalled("a", 5)))
        .isEmpty();
    assertThat(look(1, stalled("a", 6))).startsWith("a is wedged");
  }

  @Test
  void overloadIsCpuOrSlowHandlingOfWorkInHand() {
    Load slow = new Load(0, Duration.ofSeconds(2), 0.9);
    assertThat(look(5, instance("a", 0, slow, 0))).isEmpty();
    assertThat(look(3, instance("a", 0, slow, 1))).contains("takes it 2000 ms");
    assertThat(look(1, instance("a", 0, new Load(0, Duration.ZERO, 1.5), 0))).contains("1.5 cores");
  }

  @Test
  void aWedgedInstanceIsSickEvenIfItIsTheOnlyOne() {
    Instance wedged =
        new Instance(new Heartbeat(well("a").presence(), true, ""), State.ONLINE, List.of());
    assertThat(look(2, wedged)).isEmpty();
    assertThat(look(1, wedged)).startsWith("a is wedged");
  }

  @Test
  void aBacklogMustLast() {
    Instance behind = instance("a", 0, new Load(1001, Duration.ZERO, 0), 1);
    assertThat(look(4, behind) + look(1, well("a")) + look(4, behind)).isEmpty();
    assertThat(look(1, behind)).contains("backlog is 1001");
  }

  @Test
  void silenceIsASymptomUnlessTheInstanceLeftOrWasReplaced() {
    assertThat(look(1, well("a"), well("b"), well("polite")) + look(5, well("a"), well("b")))
        .isEmpty();
    assertThat(look(2, well("a")) + look(5, well("a"), well("c"))).isEmpty();
    assertThat(look(3, well("a"))).isEqualTo("c has gone silent");
    assertThat(detector.processes()).isEqualTo(3);
  }

  @Test
  void aGroupThatVanishesWholeAndReturnsOneByOneIsLeftAlone() {
    assertThat(look(1, well("a"), well("b")) + look(10) + look(10, well("a"))).isEmpty();
  }
}
