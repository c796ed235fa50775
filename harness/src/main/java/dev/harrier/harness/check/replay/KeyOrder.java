package dev.harrier.harness.check.replay;

import dev.harrier.harness.ledger.Event;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the messages that took effect after a later one of their key. A sequence is the messages
 * that share a key and a route. Only the first of a message's repeats has a place in the order, and
 * only a confirmed message has one at all, since any other may have reached the queue at any time.
 */
public final class KeyOrder {
  /** One more than the key, so that 0 stands for none. */
  private final SmallNumbers keys = new SmallNumbers();

  private final SmallNumbers routes = new SmallNumbers();

  /** How many further ids had been sent when it was confirmed, unless routes keep the sequence. */
  private final SmallNumbers sentBeforeConfirm = new SmallNumbers();

  /** For each effect, route and key, the highest id that has had the effect so far. */
  private final List<Sequences> newest = new ArrayList<>();

  private Event.@Nullable Ordered promise;
  private int lastKeyed;

  /** An id for each route and key, which starts as -1. */
  static final class Sequences {
    private final List<int[]> byRoute = new ArrayList<>();
    private final int keyCount;

    Sequences(int keyCount) {
      this.keyCount = keyCount;
    }

    int[] on(int route) {
      while (byRoute.size() <= route) {
        int[] ids = new int[keyCount];
        Arrays.fill(ids, -1);
        byRoute.add(ids);
      }
      return byRoute.get(route);
    }
  }

  void promise(Event.Ordered ordered) {
    promise = ordered;
  }

  public boolean isPromised() {
    return promise != null;
  }

  boolean byRequests() {
    return promise != null && !promise.inSequence();
  }

  int keyCount() {
    return promise == null ? 0 : promise.keys();
  }

  void keyed(int id, int key, int route) {
    keys.set(id, key + 1L);
    routes.set(id, route);
    lastKeyed = Math.max(lastKeyed, id);
  }

  /** Call at a message's first confirm. */
  void confirmed(int id) {
    if (byRequests()) {
      sentBeforeConfirm.set(id, Math.max(0, lastKeyed - id));
    }
  }

  /** Call, in the source's order, for each message that has a place in the order. */
  void firstEffect(int id, EffectRecord effect) {
    int key = keyOf(id);
    if (key < 0) {
      return;
    }
    while (newest.size() <= effect.number()) {
      newest.add(new Sequences(keyCount()));
    }
    int[] ids = newest.get(effect.number()).on(routeOf(id));
    if (ids[key] < id) {
      ids[key] = id;
    } else if (follows(ids[key], id)) {
      effect.late.set(id);
    }
  }

  /** Whether the later message certainly entered the subject after the earlier one. */
  boolean follows(int later, int earlier) {
    int alongside = sentBeforeConfirm.get(earlier);
    return alongside < SmallNumbers.MAX && later - earlier > alongside;
  }

  /** -1 for a message that has none. */
  public int keyOf(int id) {
    return keys.get(id) - 1;
  }

  int routeOf(int id) {
    return routes.get(id);
  }
}
