package dev.harrier.harness.ledger;

/** Hands each entry to several visitors in turn. */
public final class FanOut implements Visitor {
  private final Visitor[] visitors;

  public FanOut(Visitor... visitors) {
    this.visitors = visitors.clone();
  }

  @Override
  public void event(long at, Event event) {
    for (Visitor each : visitors) {
      each.event(at, event);
    }
  }

  @Override
  public void sent(long at, int id, MessageKind kind, long scheduled) {
    for (Visitor each : visitors) {
      each.sent(at, id, kind, scheduled);
    }
  }

  @Override
  public void answered(long at, int id, Answer answer) {
    for (Visitor each : visitors) {
      each.answered(at, id, answer);
    }
  }

  @Override
  public void delivered(long at, int id, int connection, boolean redelivered) {
    for (Visitor each : visitors) {
      each.delivered(at, id, connection, redelivered);
    }
  }

  @Override
  public void settled(long at, int id, int connection, Settlement how, long deliveredAt) {
    for (Visitor each : visitors) {
      each.settled(at, id, connection, how, deliveredAt);
    }
  }

  @Override
  public void keyed(long at, int id, int key, int route) {
    for (Visitor each : visitors) {
      each.keyed(at, id, key, route);
    }
  }

  @Override
  public void effect(long at, int id, int effect, long count) {
    for (Visitor each : visitors) {
      each.effect(at, id, effect, count);
    }
  }

  @Override
  public void exempt(long at, int id, int effect) {
    for (Visitor each : visitors) {
      each.exempt(at, id, effect);
    }
  }

  @Override
  public void wrong(long at, int id, int effect) {
    for (Visitor each : visitors) {
      each.wrong(at, id, effect);
    }
  }

  @Override
  public void found(long at, int id, int queue, Place place) {
    for (Visitor each : visitors) {
      each.found(at, id, queue, place);
    }
  }
}
