package dev.harrier.benchmarks.frame;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs a contest's rounds. */
final class Rounds {
  private Rounds() {}

  static Result run(Contest contest, int warmups, int rounds) throws Exception {
    return new Result(
        contest,
        switch (contest.pace()) {
          case IN_TURN -> inTurn(contest.contenders(), warmups, rounds);
          case IN_MANY_TURNS -> inTurn(contest.contenders(), 3 * warmups, 3 * rounds);
          case IN_COLD_TURNS -> inTurn(contest.contenders(), 0, rounds);
          case TOGETHER -> together(contest.contenders(), rounds);
        });
  }

  /** The order turns round each time, so that a drift of the machine favours nobody. */
  private static Map<Contender, List<Map<Metric, Double>>> inTurn(
      List<Contender> contenders, int warmups, int rounds) throws Exception {
    Map<Contender, List<Map<Metric, Double>>> measured = new HashMap<>();
    List<Contender> order = new ArrayList<>(contenders);
    for (int round = -warmups; round < rounds; round++) {
      for (Contender contender : order) {
        System.gc(); // Nobody pays for another's garbage.
        Map<Metric, Double> values = once(contender);
        if (round >= 0) {
          measured.computeIfAbsent(contender, first -> new ArrayList<>()).add(values);
        }
      }
      Collections.rotate(order, 1);
    }
    return measured;
  }

  private static Map<Contender, List<Map<Metric, Double>>> together(
      List<Contender> contenders, int rounds) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      List<Callable<Map<Metric, Double>>> all = new ArrayList<>();
      contenders.forEach(one -> all.addAll(Collections.nCopies(rounds, () -> once(one))));
      List<Future<Map<Metric, Double>>> done = threads.invokeAll(all);
      Map<Contender, List<Map<Metric, Double>>> measured = new HashMap<>();
      for (int i = 0; i < done.size(); i++) {
        measured
            .computeIfAbsent(contenders.get(i / rounds), first -> new ArrayList<>())
            .add(done.get(i).get());
      }
      return measured;
    } finally {
      threads.shutdownNow();
    }
  }

  private static Map<Metric, Double> once(Contender contender) {
    try {
      return contender.round().run();
    } catch (Exception e) {
      throw new IllegalStateException(contender.name() + ": " + e.getMessage(), e);
    }
  }
}
