package dev.harrier.harness.check.replay;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.ledger.Visitor;
import java.util.ArrayList;
import java.util.List;

/** Counts who did the work, in each stretch of time for which a share was wanted. */
public final class Shares implements Visitor {
  /** One stretch. Only messages that were both delivered and acknowledged in it count. */
  public static final class Window {
    public final Event.ShareWanted wanted;
    private final long fromMicros;
    public long theirs;
    public long all;

    private Window(Event.ShareWanted wanted, long fromMicros) {
      this.wanted = wanted;
      this.fromMicros = fromMicros;
    }
  }

  private final Events events;
  private final List<Window> all = new ArrayList<>();
  private final List<Window> open = new ArrayList<>();

  Shares(Events events) {
    this.events = events;
  }

  public List<Window> all() {
    return all;
  }

  @Override
  public void event(long at, Event event) {
    if (event instanceof Event.ShareWanted wanted) {
      Window window = new Window(wanted, at);
      all.add(window);
      open.add(window);
    } else if (event instanceof Event.FaultEnded ended) {
      open.removeIf(window -> window.wanted.fault() == ended.fault());
    }
  }

  @Override
  public void settled(long at, int id, int connection, Settlement how, long deliveredAt) {
    if (open.isEmpty() || !how.acknowledges()) {
      return;
    }
    for (Window window : open) {
      if (deliveredAt >= window.fromMicros) {
        window.all++;
        window.theirs += window.wanted.instances().contains(events.instanceOf(connection)) ? 1 : 0;
      }
    }
  }
}
