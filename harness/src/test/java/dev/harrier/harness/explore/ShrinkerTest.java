package dev.harrier.harness.explore;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ShrinkerTest {
  @Property(tries = 200, seed = "7")
  void itEndsAtTheFaultsThatTheBugNeeds(@ForAll Set<@IntRange(max = 7) Integer> needed) {
    List<List<Integer>> tried = new ArrayList<>();

    List<Integer> shrunk =
        Shrinker.shrink(
            IntStream.range(0, 8).boxed().toList(),
            faults -> tried.add(faults) && faults.containsAll(needed));

    assertThat(shrunk).isSorted().hasSameElementsAs(needed);
    assertThat(tried).doesNotHaveDuplicates();
  }

  @Test
  void aFaultThatOnlyAnotherMadeNecessaryGoesToo() {
    Set<List<String>> failing = Set.of(List.of("b", "c"), List.of("b"));

    assertThat(Shrinker.shrink(List.of("a", "b", "c"), failing::contains)).containsExactly("b");
  }
}
