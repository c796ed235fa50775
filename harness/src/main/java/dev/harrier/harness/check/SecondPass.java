package dev.harrier.harness.check;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Kind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.ledger.Visitor;

/** Hands each entry to the visitors that need the first pass to be over. */
record SecondPass(Timing timing, Biographies lives) implements Visitor {
  @Override
  public void event(long at, Event event) {
    timing.event(at, event);
    lives.event(at, event);
  }

  @Override
  public void sent(long at, int id, Kind kind, long scheduled) {
    timing.sent(at, id, kind, scheduled);
    lives.sent(at, id, kind, scheduled);
  }

  @Override
  public void answered(long at, int id, Answer answer) {
    timing.answered(at, id, answer);
    lives.answered(at, id, answer);
  }

  @Override
  public void delivered(long at, int id, int connection, boolean redelivered) {
    lives.delivered(at, id, connection, redelivered);
  }

  @Override
  public void settled(long at, int id, int connection, Settlement how, long deliveredAt) {
    timing.settled(at, id, connection, how, deliveredAt);
    lives.settled(at, id, connection, how, deliveredAt);
  }

  @Override
  public void effect(long at, int id, long count) {
    lives.effect(at, id, count);
  }

  @Override
  public void found(long at, int id, int queue, Place place) {
    lives.found(at, id, queue, place);
  }
}
