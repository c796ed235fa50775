package dev.harrier.harness.check;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Kind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.ledger.Visitor;
import java.util.HashMap;
import java.util.Map;

/** What the ledger says of each id, in a few bytes an id. */
@SuppressWarnings("EnumOrdinal") // The ledger format fixes the order of places.
final class Tally implements Visitor {
  private static final int SENT = 1;
  private static final int RESENT = 1 << 1;
  private static final int CONFIRMED = 1 << 2;
  private static final int POISON = 1 << 3;
  private static final int FLAKY = 1 << 4;
  private static final int FIRST_PLACE = 1 << 5;

  private final ByteColumn flags = new ByteColumn();
  private final ByteColumn unreturnedAttempts = new ByteColumn();
  private final ByteColumn effects = new ByteColumn();
  private final ByteColumn deliveries = new ByteColumn();
  private final Map<Integer, Long> furtherDeliveries = new HashMap<>();
  private final ByteColumn openCopies = new ByteColumn();
  private final ByteColumn acks = new ByteColumn();
  private final ByteColumn finishingAck = new ByteColumn();
  private int end;
  private long redelivered;
  private boolean autoAcked;

  @Override
  public void sent(long at, int id, Kind kind, long scheduled) {
    int kindFlag = kind == Kind.POISON ? POISON : kind == Kind.FLAKY ? FLAKY : 0;
    mark(id, (has(id, SENT) ? RESENT : SENT) | kindFlag);
    unreturnedAttempts.add(id, 1);
  }

  @Override
  public void answered(long at, int id, Answer answer) {
    if (answer == Answer.CONFIRMED) {
      mark(id, CONFIRMED);
    } else if (answer == Answer.RETURNED) {
      unreturnedAttempts.add(id, -1);
    }
  }

  /**
   * A fresh delivery of an id that was sent once is a copy that the subject made for a retry. The
   * message is then done only with the ack that closes its last copy.
   */
  @Override
  public void delivered(long at, int id, int connection, boolean again) {
    boolean first = deliveries.get(id) == 0;
    if (deliveries.get(id) == ByteColumn.MAX) {
      furtherDeliveries.merge(id, 1L, Long::sum);
    }
    deliveries.add(id, 1);
    if (again) {
      redelivered++;
    }
    if (first || (!again && !has(id, RESENT))) {
      openCopies.add(id, 1);
    }
  }

  @Override
  public void settled(long at, int id, int connection, Settlement how, long deliveredAt) {
    autoAcked |= how == Settlement.AUTO_ACKED;
    if (how.acknowledges()) {
      int ordinal = acks.add(id, 1);
      if (openCopies.get(id) > 0 || finishingAck.get(id) == 0) {
        finishingAck.set(id, ordinal);
      }
    }
    if (how.completes()) {
      openCopies.add(id, -1);
    }
  }

  @Override
  public void effect(long at, int id, long count) {
    mark(id, 0);
    effects.add(id, count);
  }

  @Override
  public void found(long at, int id, int queue, Place place) {
    mark(id, FIRST_PLACE << place.ordinal());
  }

  /** One past the highest id that was sent, applied or found. */
  int end() {
    return end;
  }

  boolean wasSent(int id) {
    return has(id, SENT);
  }

  boolean confirmed(int id) {
    return has(id, CONFIRMED);
  }

  boolean refused(int id) {
    return has(id, SENT) && !has(id, CONFIRMED) && unreturnedAttempts.get(id) == 0;
  }

  Kind kind(int id) {
    return has(id, POISON) ? Kind.POISON : has(id, FLAKY) ? Kind.FLAKY : Kind.OK;
  }

  int effects(int id) {
    return effects.get(id);
  }

  boolean foundIn(int id, Place place) {
    return has(id, FIRST_PLACE << place.ordinal());
  }

  long deliveries(int id) {
    int count = deliveries.get(id);
    return count < ByteColumn.MAX ? count : count + furtherDeliveries.getOrDefault(id, 0L);
  }

  /** Which of the id's acks, counting from 1, made it done; 0 if it never was. */
  int finishingAck(int id) {
    return effects.get(id) > 0 && has(id, SENT) ? finishingAck.get(id) : 0;
  }

  long redelivered() {
    return redelivered;
  }

  boolean autoAcked() {
    return autoAcked;
  }

  private boolean has(int id, int flag) {
    return (flags.get(id) & flag) != 0;
  }

  private void mark(int id, int flag) {
    flags.set(id, flags.get(id) | flag);
    end = Math.max(end, id + 1);
  }
}
