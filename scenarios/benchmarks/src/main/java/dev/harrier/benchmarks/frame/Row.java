package dev.harrier.benchmarks.frame;

import java.util.List;

/**
 * One benchmark.
 *
 * @param names each of these chooses it in {@code bench.rows}
 * @param standard whether it runs when no row is named
 */
public record Row(Planner planner, List<String> names, boolean standard) {
  /** Sets up whatever the contenders share. */
  @FunctionalInterface
  public interface Planner {
    List<Contest> plan(Bench bench) throws Exception;
  }

  /** A row that runs by default. */
  public static Row standard(Planner planner, String... names) {
    return new Row(planner, List.of(names), true);
  }

  /** A row that runs only when it is named. */
  public static Row onRequest(Planner planner, String... names) {
    return new Row(planner, List.of(names), false);
  }
}
