package dev.harrier.consumer.internal.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.Prefetch;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrefetchRuleTest {
  @Property(seed = "1")
  void itSettlesNearTheTargetWithoutOvershooting(
      @ForAll @IntRange(min = 1, max = 100) int start,
      @ForAll @IntRange(max = 1000) int depth,
      @ForAll @IntRange(max = 20) int consumers) {
    int target = Math.max(1, Math.min(100, 2 * depth / Math.max(1, consumers)));
    int present = start;
    for (int step = 0; step < 10; step++) {
      int next = PrefetchRule.byDepth(Prefetch.adaptive(), present, depth, consumers);
      assertThat(next).isBetween(Math.min(present, target), Math.max(present, target));
      present = next;
    }
    assertThat(PrefetchRule.byDepth(Prefetch.adaptive(), present, depth, consumers))
        .isEqualTo(present);
    assertThat(Math.abs(present - target) * 4).isLessThanOrEqualTo(present);
  }

  @ParameterizedTest
  @CsvSource({
    "60, 119, 119, 60",
    "60, 120, 120, 120",
    "60, 5, 30, 60",
    "60, 5, 29, 5",
    "60, 0, 0, 1"
  })
  void aCapMovesOnlyForALargeAndCertainChange(long present, long fits, long atBest, long expected) {
    assertThat(PrefetchRule.cap(present, fits, atBest)).isEqualTo(expected);
  }

  @Test
  void aJumpIsHalvedAndAWobbleIgnored() {
    assertThat(PrefetchRule.byDepth(Prefetch.adaptive(), 10, 100_000, 3)).isEqualTo(55);
    assertThat(PrefetchRule.byDepth(Prefetch.adaptive(), 40, 66, 3)).isEqualTo(40);
  }

  @ParameterizedTest
  @CsvSource({
    "100, 5000, 20, 256, 1000",
    "100, 50, 20, 256, 100",
    "100, 50000, 20, 256, 4000",
    "100, 50000, 125, 256, 1000",
    "4000, 0, 125, 256, 4000",
    "4000, 0, 500, 256, 1000",
    "100, 5000, 500, 256, 100",
    "100, 5000, 20, 100000, 100",
    "1000, 0, 500, 256, 1000",
    "1000, 5000, 1250, 256, 100"
  })
  void onlyABacklogOfQuickSmallMessagesRaisesTheDefault(
      int present, long depth, long micros, long bytes, int expected) {
    assertThat(PrefetchRule.byPace(Prefetch.automatic(), present, depth, micros * 1000, bytes))
        .isEqualTo(expected);
  }
}
