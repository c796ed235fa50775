package dev.harrier.harness.shard;

import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Gives each run to a shard. The result depends on the names and times alone, not their order. */
public final class Split {
  private Split() {}

  /**
   * Takes the longest run first, and gives each to the shard that has least so far. No two shards
   * then differ by more than one run's time.
   *
   * @return each run's shard, counting from 1
   */
  public static SortedMap<String, Integer> of(Map<String, Duration> times, int count) {
    long[] millis = new long[count];
    SortedMap<String, Integer> shards = new TreeMap<>();
    Comparator<Map.Entry<String, Duration>> longestFirst =
        Map.Entry.<String, Duration>comparingByValue()
            .reversed()
            .thenComparing(Map.Entry.comparingByKey());
    for (Map.Entry<String, Duration> run :
        times.entrySet().stream().sorted(longestFirst).toList()) {
      int least = 0;
      for (int i = 1; i < count; i++) {
        least = millis[i] < millis[least] ? i : least;
      }
      millis[least] += run.getValue().toMillis();
      shards.put(run.getKey(), least + 1);
    }
    return shards;
  }
}
