package dev.harrier.harness.shard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.message.MessageIds;
import dev.harrier.harness.subject.IdForm;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class SplitTest {
  /** Few different times, so that many runs tie, and now and then one that dwarfs the rest. */
  @Provide
  Arbitrary<Map<String, Duration>> suites() {
    return Arbitraries.maps(
            Arbitraries.strings().withCharRange('a', 'f').ofMinLength(1).ofMaxLength(4),
            Arbitraries.of(1, 1, 2, 3, 5, 8, 13, 60, 3_600).map(Duration::ofSeconds))
        .ofMaxSize(60);
  }

  @Property(seed = "1", tries = 300)
  void eachRunHasOneShardAndNoShardIsAheadByMoreThanItsShortestRun(
      @ForAll("suites") Map<String, Duration> times,
      @ForAll @IntRange(min = 1, max = 12) int count) {
    Map<String, Integer> places = Split.of(times, count);

    assertThat(places.keySet()).isEqualTo(times.keySet());
    List<LongSummaryStatistics> shards =
        IntStream.rangeClosed(1, count)
            .mapToObj(
                index ->
                    times.keySet().stream()
                        .filter(run -> places.get(run) == index)
                        .mapToLong(run -> times.get(run).toSeconds())
                        .summaryStatistics())
            .toList();
    assertThat(shards.stream().mapToLong(LongSummaryStatistics::getCount).sum())
        .isEqualTo(times.size());
    long least = shards.stream().mapToLong(LongSummaryStatistics::getSum).min().orElseThrow();
    assertThat(shards).allMatch(shard -> shard.getSum() - least <= shard.getMin());
  }

  @Property(seed = "2", tries = 300)
  void theOrderOfTheRunsChangesNothing(
      @ForAll("suites") Map<String, Duration> times,
      @ForAll @IntRange(min = 1, max = 12) int count,
      @ForAll Random random) {
    List<String> names = new ArrayList<>(times.keySet());
    Collections.shuffle(names, random);
    Map<String, Duration> shuffled = new LinkedHashMap<>();
    names.forEach(name -> shuffled.put(name, times.get(name)));

    assertThat(Split.of(shuffled, count)).isEqualTo(Split.of(times, count));
  }

  @Property(seed = "3", tries = 100)
  void aSearchCannotReachTheSeedsOfTheNextShard(
      @ForAll @IntRange(max = 999_999) int own,
      @ForAll @IntRange(max = 999_999) int other,
      @ForAll @IntRange(min = 1, max = 999) int index) {
    assertThat(new Shard(1, 1_000).firstSeed(own)).isEqualTo(own);
    assertThat(new Shard(index + 1, 1_000).firstSeed(other))
        .isGreaterThan(new Shard(index, 1_000).firstSeed(own) + 100_000_000);
  }

  @Property(seed = "4", tries = 30)
  void theSharesOfALoadHaveTheirOwnIdsInEveryForm(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 100) int count, @ForAll IdForm form) {
    assertThat(
            IntStream.rangeClosed(1, count)
                .mapToLong(index -> new LoadShare(new Shard(index, count)).seed(seed + index % 2))
                .mapToObj(own -> new MessageIds(form, own).idOf(0)))
        .doesNotHaveDuplicates();
    assertThat(LongStream.range(0, 3).map(i -> new LoadShare(new Shard(1, count)).seed(seed + i)))
        .doesNotHaveDuplicates();
  }
}
