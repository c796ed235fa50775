package dev.harrier.harness.fault.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.OptionalInt;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RateSearchTest {
  @Property(tries = 300, seed = "7")
  void itEndsWithinATenthBelowTheCapacity(@ForAll @IntRange(max = 200_000) int capacity) {
    RateSearch search = new RateSearch(200, 100_000);
    int trials = 0;
    for (OptionalInt rate = search.next(); rate.isPresent(); rate = search.next()) {
      search.report(rate.getAsInt() <= capacity);
      assertThat(++trials).isLessThan(16);
    }

    int reachable = capacity < 25 ? 0 : Math.min(capacity, 100_000);
    assertThat(search.held()).isBetween((int) (reachable / 1.1), reachable);
  }
}
