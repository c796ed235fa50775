package dev.harrier.fleet.control;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitTest {
  @ParameterizedTest
  @CsvSource({
    "0.3, 10, 10, 10, 3, 7",
    "0.5, 3, 10, 10, 3, 7",
    "0.25, 1, 3, 3, 1, 3",
    "0.01, 4, 4, 4, 1, 4",
    "0, 4, 9, 6, 0, 6",
    "1, 2, 9, 6, 2, 0"
  })
  void theNearestShareIsChosen(
      double share, int canaries, int others, int floor, int canary, int other) {
    assertThat(Split.nearest(share, new Split(canaries, others), floor))
        .isEqualTo(new Split(canary, other));
  }

  @Property(seed = "8", tries = 300)
  void aPartialShareKeepsBothSidesAndTheCapacity(
      @ForAll @IntRange(min = 1, max = 99) int percent,
      @ForAll @IntRange(min = 1, max = 30) int canaries,
      @ForAll @IntRange(min = 1, max = 30) int others,
      @ForAll @IntRange(min = 1, max = 70) int floor) {
    Split available = new Split(canaries, others);
    Split split = Split.nearest(percent / 100.0, available, floor);

    assertThat(split.canary()).isBetween(1, canaries);
    assertThat(split.others()).isBetween(1, others);
    assertThat(split.total()).isGreaterThanOrEqualTo(Math.min(floor, available.total()));
    assertThat(Split.nearest((percent + 0.5) / 100, available, floor).share())
        .isGreaterThanOrEqualTo(split.share());
  }
}
