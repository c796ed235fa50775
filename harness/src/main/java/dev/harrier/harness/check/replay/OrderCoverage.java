package dev.harrier.harness.check.replay;

import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.ledger.Visitor;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The second pass over an ordered run. It counts the chances that the subject had to break the
 * order, and finds what overtook each of a few late messages.
 */
public final class OrderCoverage implements Visitor {
  private record Place(int id, int effect) {}

  private final Tally tally;
  private final KeyOrder order;
  private final BitSet wanted = new BitSet();
  private final BitSet finished = new BitSet();
  private final SmallNumbers earlierAcks = new SmallNumbers();
  private final KeyOrder.Sequences lastSent;
  private final List<KeyOrder.Sequences> newest;
  private final Map<Place, Integer> overtakers = new HashMap<>();
  private long contested;

  /** {@code storied} are the messages for which {@link #overtakerOf} may be asked. */
  public OrderCoverage(Tally tally, Collection<Integer> storied) {
    this.tally = tally;
    order = tally.order();
    storied.stream().filter(id -> tally.effects().show(Offence.REORDERED, id)).forEach(wanted::set);
    lastSent = new KeyOrder.Sequences(order.keyCount());
    newest =
        tally.effects().stream().map(each -> new KeyOrder.Sequences(order.keyCount())).toList();
  }

  @Override
  public void keyed(long at, int id, int key, int route) {
    if (tally.hasPlaceInOrder(id) && tally.effects().complete(id)) {
      int[] last = lastSent.on(route);
      // A reply does not tell whether a request's work is done, since an outbox may still hold it.
      if (last[key] >= 0
          && (byRequests() || !finished.get(last[key]))
          && order.follows(id, last[key])) {
        contested++;
      }
      last[key] = id;
    }
  }

  /** An ack that only hands a message to a retry queue or the next service leaves it unfinished. */
  @Override
  public void settled(long at, int id, int connection, Settlement how, long deliveredAt) {
    if (!order.isPromised() || !how.acknowledges()) {
      return;
    }
    int acks = earlierAcks.get(id) + 1;
    if (acks >= tally.finishingAck(id)) {
      finished.set(id);
    } else {
      earlierAcks.set(id, acks);
    }
  }

  @Override
  public void effect(long at, int id, int effect, long count) {
    if (wanted.isEmpty() || order.keyOf(id) < 0 || !tally.hasPlaceInOrder(id)) {
      return;
    }
    int[] ids = newest.get(effect).on(order.routeOf(id));
    int key = order.keyOf(id);
    if (wanted.get(id)
        && tally.effects().shows(tally.effects().get(effect), Offence.REORDERED, id)) {
      overtakers.putIfAbsent(new Place(id, effect), ids[key]);
    }
    ids[key] = Math.max(ids[key], id);
  }

  /** Whether the load came as HTTP requests, which only their replies put in an order. */
  public boolean byRequests() {
    return order.byRequests();
  }

  /**
   * How many messages were sent while the one before them of their key was unfinished, or how many
   * requests after it was answered.
   */
  public long contested() {
    return contested;
  }

  public int keys() {
    return order.keyCount();
  }

  /** The latest message of its key that had the effect before this one did. */
  public Optional<Integer> overtakerOf(int id, int effect) {
    return Optional.ofNullable(overtakers.get(new Place(id, effect)));
  }
}
