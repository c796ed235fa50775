package dev.harrier.harness.check;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Kind;
import dev.harrier.harness.ledger.Ledger;
import dev.harrier.harness.ledger.Place;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.ledger.Visitor;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** A pass over the ledger for the sake of a few messages. */
final class Biographies implements Visitor {
  private final Map<Integer, Biography> byId = new HashMap<>();
  private final BitSet wanted = new BitSet();
  private final Map<Integer, String> queues = new HashMap<>();

  static Map<Integer, Biography> of(Ledger ledger, Events events, Collection<Integer> ids) {
    Biographies all = new Biographies();
    for (int id : ids) {
      all.byId.put(id, new Biography(id, events));
      all.wanted.set(id);
    }
    if (!ids.isEmpty()) {
      ledger.replay(all);
    }
    return all.byId;
  }

  @Override
  public void event(long at, Event event) {
    if (event instanceof Event.QueueNamed named) {
      queues.put(named.queue(), named.name());
    }
  }

  @Override
  public void sent(long at, int id, Kind kind, long scheduled) {
    tell(id, each -> each.sent(at, kind, scheduled));
  }

  @Override
  public void answered(long at, int id, Answer answer) {
    tell(id, each -> each.answered(at, answer));
  }

  @Override
  public void delivered(long at, int id, int connection, boolean redelivered) {
    tell(id, each -> each.delivered(at, connection, redelivered));
  }

  @Override
  public void settled(long at, int id, int connection, Settlement how, long deliveredAt) {
    tell(id, each -> each.settled(at, connection, how));
  }

  @Override
  public void effect(long at, int id, long count) {
    tell(id, each -> each.effect(count));
  }

  @Override
  public void found(long at, int id, int queue, Place place) {
    tell(id, each -> each.found(queues.getOrDefault(queue, "a queue"), place));
  }

  private void tell(int id, Consumer<Biography> entry) {
    if (wanted.get(id)) {
      entry.accept(Objects.requireNonNull(byId.get(id)));
    }
  }
}
