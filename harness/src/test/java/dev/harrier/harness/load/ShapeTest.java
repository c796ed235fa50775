package dev.harrier.harness.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.harrier.harness.input.Source;
import dev.harrier.harness.input.Yaml;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapeTest {
  private static Load load(String yaml) {
    return Yaml.read(Source.of("load", yaml), Load.class, List.of());
  }

  private static long[] offsets(String yaml, long seed) {
    Arrivals arrivals = new Arrivals(load(yaml), seed);
    return LongStream.generate(arrivals::nextOffsetMicros).takeWhile(at -> at >= 0).toArray();
  }

  private static long between(long[] offsets, int fromSecond, int toSecond) {
    return LongStream.of(offsets)
        .filter(at -> at >= fromSecond * 1e6 && at < toSecond * 1e6)
        .count();
  }

  @Test
  void aConstantRateIsEven() {
    assertThat(offsets("{rate: 4/s, duration: 1s}", 1))
        .containsExactly(0, 250_000, 500_000, 750_000);
  }

  @Property(tries = 200, seed = "7")
  void eachStepAndRampGetsItsMessagesInOrder(
      @ForAll @IntRange(max = 300) int first,
      @ForAll @IntRange(max = 300) int from,
      @ForAll @IntRange(min = 1, max = 300) int to) {
    long[] offsets =
        offsets(
            "{rate: %d/s, duration: 1s, then: [{rate: 0/s, duration: 1s}, {rate: %d/s, ramp-to: %d/s, duration: 4s}]}"
                .formatted(first, from, to),
            1);

    assertThat(offsets).isSorted().hasSize(first + 2 * (from + to));
    assertThat(between(offsets, 0, 1)).isEqualTo(first);
    assertThat(between(offsets, 1, 2)).isZero();
    assertThat((double) between(offsets, 2, 4)).isCloseTo((3.0 * from + to) / 2, within(1.0));
  }

  @Test
  void poissonGapsAreExponentialAndRepeatWithTheSeed() {
    String yaml = "{rate: 1000/s, duration: 100s, arrivals: Poisson}";
    long[] offsets = offsets(yaml, 3);
    long longGaps =
        IntStream.range(1, offsets.length).filter(i -> offsets[i] - offsets[i - 1] > 1_000).count();

    assertThat(offsets.length).isBetween(99_000, 101_000);
    assertThat((double) longGaps / offsets.length).isCloseTo(Math.exp(-1), within(0.01));
    assertThat(offsets).isEqualTo(offsets(yaml, 3)).isNotEqualTo(offsets(yaml, 4));
  }

  @Test
  void sizesHaveTheirSharesAndTheRestTheirRange() {
    SizeMix sizes =
        new SizeMix(load("{size: 10B, max-size: 12B, sizes: [{size: 1KB, share: 10%}]}"), 5);
    List<Integer> drawn = Stream.generate(sizes::next).limit(10_000).toList();

    assertThat(drawn).containsOnly(10, 11, 12, 1_000);
    assertThat(Collections.frequency(drawn, 1_000)).isBetween(900, 1_100);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{size: 2KB, max-size: 1KB}|max-size is below size",
        "{size: 1GB}|over the limit of 128MiB",
        "{sizes: [{size: 1B, share: 60%}, {size: 2B, share: 60%}]}|over 100%",
        "{copies: 0}|copies must be",
        "{then: [{rate: 1/s, duration: 24h}]}|over the limit of 24h"
      })
  void aShapeThatCannotBeIsRefused(String yaml, String message) {
    assertThatThrownBy(() -> load(yaml)).hasMessageContaining(message);
  }
}
