package dev.harrier.harness.check.explain;

import dev.harrier.harness.check.replay.Events;
import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.ledger.Visitor;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Follows a few messages through the ledger. */
public final class MessageHistories implements Visitor {
  private final Map<Integer, MessageHistory> byId = new HashMap<>();
  private final BitSet wanted = new BitSet();
  private final Map<Integer, String> queues = new HashMap<>();

  public MessageHistories(Events events, Collection<Integer> ids) {
    for (int id : ids) {
      byId.put(id, new MessageHistory(id, events));
      wanted.set(id);
    }
  }

  public MessageHistory of(int id) {
    return Objects.requireNonNull(byId.get(id));
  }

  @Override
  public void event(long at, Event event) {
    if (event instanceof Event.QueueNamed named) {
      queues.put(named.queue(), named.name());
    }
  }

  @Override
  public void sent(long at, int id, MessageKind kind, long scheduled) {
    if (wanted.get(id)) {
      of(id).sent(at, kind, scheduled);
    }
  }

  @Override
  public void answered(long at, int id, Answer answer) {
    if (wanted.get(id)) {
      of(id).answered(at, answer);
    }
  }

  @Override
  public void delivered(long at, int id, int connection, boolean redelivered) {
    if (wanted.get(id)) {
      of(id).delivered(at, connection, redelivered);
    }
  }

  @Override
  public void settled(long at, int id, int connection, Settlement how, long deliveredAt) {
    if (wanted.get(id)) {
      of(id).settled(at, connection, how);
    }
  }

  @Override
  public void found(long at, int id, int queue, Place place) {
    if (wanted.get(id)) {
      of(id).found(queues.getOrDefault(queue, "a queue"), place);
    }
  }
}
