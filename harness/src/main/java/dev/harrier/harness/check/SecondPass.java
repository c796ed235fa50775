package dev.harrier.harness.check;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Kind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.ledger.Visitor;

/** Hands each entry to the visitors that need the first pass to be over. */
record SecondPass(Timing timing, MessageHistories histories, Traces traces) implements Visitor {
  @Override
  public void event(long at, Event event) {
    timing.event(at, event);
    histories.event(at, event);
  }

  @Override
  public void sent(long at, int id, Kind kind, long scheduled) {
    timing.sent(at, id, kind, scheduled);
    histories.sent(at, id, kind, scheduled);
    traces.sent(at, id, kind, scheduled);
  }

  @Override
  public void answered(long at, int id, Answer answer) {
    timing.answered(at, id, answer);
    histories.answered(at, id, answer);
  }

  @Override
  public void delivered(long at, int id, int connection, boolean redelivered) {
    histories.delivered(at, id, connection, redelivered);
    traces.delivered(at, id, connection, redelivered);
  }

  @Override
  public void settled(long at, int id, int connection, Settlement how, long deliveredAt) {
    timing.settled(at, id, connection, how, deliveredAt);
    histories.settled(at, id, connection, how, deliveredAt);
    traces.settled(at, id, connection, how, deliveredAt);
  }

  @Override
  public void effect(long at, int id, long count) {
    histories.effect(at, id, count);
  }

  @Override
  public void found(long at, int id, int queue, Place place) {
    histories.found(at, id, queue, place);
  }
}
