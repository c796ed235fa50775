package dev.harrier.harness.check.replay;

import static dev.harrier.harness.check.replay.Rows.cell;
import static dev.harrier.harness.check.replay.Rows.plus;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.ledger.Visitor;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** What the ledger says of each id, in eight bytes an id beside its effects and its key. */
@SuppressWarnings("EnumOrdinal") // The ledger format fixes the order of places.
public final class Tally implements Visitor {
  private static final int SENT = 1;
  private static final int RESENT = 1 << 1;
  private static final int CONFIRMED = 1 << 2;
  private static final int POISON = 1 << 3;
  private static final int FLAKY = 1 << 4;
  private static final int FIRST_PLACE = 1 << 5;

  // The flags above are column 0.
  private static final int UNRETURNED_ATTEMPTS = 1;

  private static final int DELIVERIES = 2;
  private static final int OPEN_COPIES = 3;
  private static final int ACKS = 4;
  private static final int FINISHING_ACK = 5;

  // The last column holds further flags.
  private static final long KILLER = 1L << 56;
  private static final long ROUTE_REMOVED = 1L << 57;

  private final Rows rows = new Rows();
  private final Map<Integer, Long> furtherDeliveries = new HashMap<>();

  /** For each service of a pipeline, the ids that a queue has delivered to it. */
  private final Map<Integer, BitSet> reached = new HashMap<>();

  private final Events events;
  private final EffectRecords effects;
  private final KeyOrder order = new KeyOrder();
  private int end;
  private long redelivered;
  private boolean autoAcked;
  private boolean severalHops;

  /** If none was, the route never existed: a mistake in the subject file, not an offence. */
  private boolean anyConfirmed;

  Tally(boolean exactlyOnce, Events events) {
    this.events = events;
    effects = new EffectRecords(exactlyOnce);
  }

  @Override
  public void event(long at, Event event) {
    effects.apply(event);
    severalHops |= event instanceof Event.SeveralHops;
    if (event instanceof Event.Ordered ordered) {
      order.promise(ordered);
    }
  }

  @Override
  public void keyed(long at, int id, int key, int route) {
    order.keyed(id, key, route);
  }

  @Override
  public void sent(long at, int id, MessageKind kind, long scheduled) {
    long kindFlag =
        switch (kind) {
          case OK -> 0;
          case POISON -> POISON;
          case FLAKY -> FLAKY;
          case KILLER -> KILLER;
        };
    long row = rows.get(id);
    keep(id, plus(row, UNRETURNED_ATTEMPTS, 1) | ((row & SENT) != 0 ? RESENT : SENT) | kindFlag);
  }

  @Override
  public void answered(long at, int id, Answer answer) {
    if (answer == Answer.CONFIRMED) {
      if (!confirmed(id)) {
        order.confirmed(id);
      }
      keep(id, rows.get(id) | CONFIRMED);
      anyConfirmed = true;
    } else if (answer == Answer.RETURNED) {
      rows.set(id, plus(rows.get(id), UNRETURNED_ATTEMPTS, -1));
    }
  }

  /**
   * A fresh delivery of an id that was sent once is a copy that the subject made for a retry. The
   * message is then done only with the ack that closes its last copy. In a pipeline, any fresh
   * delivery may be the next hop's, so it always counts as such a copy.
   */
  @Override
  public void delivered(long at, int id, int connection, boolean again) {
    long row = rows.get(id);
    int earlier = cell(row, DELIVERIES);
    if (earlier == Rows.MAX) {
      furtherDeliveries.merge(id, 1L, Long::sum);
    }

    if (again) {
      redelivered++;
    }
    boolean newHop = reachesNewHop(id, connection);
    if (earlier == 0 || newHop || (!again && (severalHops || (row & RESENT) == 0))) {
      row = plus(row, OPEN_COPIES, 1);
    }
    rows.set(id, plus(row, DELIVERIES, 1));
  }

  /**
   * A service's first delivery is a new copy even if it is marked as a repeat, as it is when the
   * broker had sent it to a process that was already dead.
   */
  private boolean reachesNewHop(int id, int connection) {
    if (!severalHops || events.carriesRequests(connection)) {
      return false;
    }
    BitSet ids = reached.computeIfAbsent(events.serviceOf(connection), service -> new BitSet());
    boolean first = !ids.get(id);
    ids.set(id);
    return first;
  }

  @Override
  public void settled(long at, int id, int connection, Settlement how, long deliveredAt) {
    autoAcked |= how == Settlement.AUTO_ACKED;
    long row = rows.get(id);
    if (how.acknowledges()) {
      row = plus(row, ACKS, 1);
      if (cell(row, OPEN_COPIES) > 0 || cell(row, FINISHING_ACK) == 0) {
        row = plus(row, FINISHING_ACK, (long) cell(row, ACKS) - cell(row, FINISHING_ACK));
      }
    }
    // A request that failed is over too: unlike a delivery, nothing will bring it back.
    if (how.completes() || how == Settlement.FAILED) {
      rows.set(id, plus(row, OPEN_COPIES, -1));
    }
  }

  @Override
  public void effect(long at, int id, int effect, long count) {
    end = Math.max(end, id + 1);
    if (effects.get(effect).add(id, count) && order.isPromised() && hasPlaceInOrder(id)) {
      order.firstEffect(id, effects.get(effect));
    }
  }

  @Override
  public void exempt(long at, int id, int effect) {
    effects.get(effect).exempt.set(id);
  }

  @Override
  public void wrong(long at, int id, int effect) {
    effects.get(effect).wrong.set(id);
  }

  @Override
  public void found(long at, int id, int queue, Place place) {
    keep(id, rows.get(id) | ((long) FIRST_PLACE << place.ordinal()));
  }

  /** The broker found no route for it, at a time when no fault had taken the queue away. */
  void routeRemoved(int id) {
    keep(id, rows.get(id) | ROUTE_REMOVED);
  }

  /** Whether a removed route kept it out of the queues. One that was delivered got in after all. */
  boolean unroutable(int id) {
    return anyConfirmed && has(id, ROUTE_REMOVED) && !has(id, CONFIRMED) && deliveries(id) == 0;
  }

  /** One past the highest id that was sent, applied or found. */
  public int end() {
    return end;
  }

  boolean wasSent(int id) {
    return has(id, SENT);
  }

  public boolean confirmed(int id) {
    return has(id, CONFIRMED);
  }

  public boolean refused(int id) {
    return has(id, SENT) && !has(id, CONFIRMED) && cell(rows.get(id), UNRETURNED_ATTEMPTS) == 0;
  }

  public MessageKind kind(int id) {
    if (has(id, KILLER)) {
      return MessageKind.KILLER;
    }
    return has(id, POISON)
        ? MessageKind.POISON
        : has(id, FLAKY) ? MessageKind.FLAKY : MessageKind.OK;
  }

  public EffectRecords effects() {
    return effects;
  }

  /** A poison message may have the effects of the services that it passed before it failed. */
  boolean hasForbiddenEffect(int id) {
    return effects.most(id) > 0
        && (refused(id)
            || !wasSent(id)
            || (kind(id).alwaysFails() && (!severalHops || effects.complete(id))));
  }

  public KeyOrder order() {
    return order;
  }

  boolean hasPlaceInOrder(int id) {
    return (rows.get(id) & (CONFIRMED | POISON | KILLER)) == CONFIRMED;
  }

  /** Whether it went back to the broker, or stayed with a consumer, after its last delivery. */
  boolean leftUnsettled(int id) {
    return cell(rows.get(id), OPEN_COPIES) > 0;
  }

  boolean foundIn(int id, Place place) {
    return has(id, FIRST_PLACE << place.ordinal());
  }

  public long deliveries(int id) {
    int count = cell(rows.get(id), DELIVERIES);
    return count < Rows.MAX ? count : count + furtherDeliveries.getOrDefault(id, 0L);
  }

  /** Which of the id's acks, counting from 1, made it done; 0 if it never was. */
  public int finishingAck(int id) {
    return effects.complete(id) ? cell(rows.get(id), FINISHING_ACK) : 0;
  }

  long redelivered() {
    return redelivered;
  }

  public boolean autoAcked() {
    return autoAcked;
  }

  private boolean has(int id, long flag) {
    return (rows.get(id) & flag) != 0;
  }

  private void keep(int id, long row) {
    rows.set(id, row);
    end = Math.max(end, id + 1);
  }
}
