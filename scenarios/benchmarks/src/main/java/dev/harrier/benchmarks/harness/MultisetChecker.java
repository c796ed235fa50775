package dev.harrier.benchmarks.harness;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Visitor;
import java.util.HashMap;
import java.util.Map;

/**
 * The usual queue checker: a multiset each of what was attempted, confirmed and applied, compared
 * at the end. It times nothing and tells no stories.
 */
final class MultisetChecker implements Visitor {
  private final Map<Integer, Integer> attempted = new HashMap<>();
  private final Map<Integer, Integer> confirmed = new HashMap<>();
  private final Map<Integer, Integer> applied = new HashMap<>();

  @Override
  public void sent(long at, int id, MessageKind kind, long scheduled) {
    attempted.merge(id, 1, Integer::sum);
  }

  @Override
  public void answered(long at, int id, Answer answer) {
    if (answer == Answer.CONFIRMED) {
      confirmed.merge(id, 1, Integer::sum);
    }
  }

  @Override
  public void effect(long at, int id, int effect, long count) {
    applied.merge(id, (int) count, Integer::sum);
  }

  long lost() {
    return confirmed.keySet().stream().filter(id -> !applied.containsKey(id)).count();
  }

  long duplicated() {
    return applied.values().stream().filter(count -> count > 1).count();
  }

  long unexpected() {
    return applied.keySet().stream().filter(id -> !attempted.containsKey(id)).count();
  }
}
