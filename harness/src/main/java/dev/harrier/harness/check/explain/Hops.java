package dev.harrier.harness.check.explain;

import dev.harrier.harness.check.replay.Events;
import dev.harrier.harness.check.replay.Rows;
import dev.harrier.harness.ledger.Event;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which services of a pipeline each offending message reached. Each has one {@code long}: a bit for
 * each service, a byte for the one that it reached last, and a byte for its deliveries there.
 */
public final class Hops {
  private static final int MOST_SERVICES = 48;

  private static final int LAST = 6;
  private static final int DELIVERIES = 7;
  private static final long REACHED = (1L << MOST_SERVICES) - 1;

  private final Events events;
  private final Rows rows = new Rows();

  Hops(Events events) {
    this.events = events;
  }

  boolean isPipeline() {
    return events.services().size() > 1;
  }

  /** Tells whether this is the message's first delivery to that service. */
  boolean delivered(int id, int connection) {
    if (!isPipeline()) {
      return false;
    }
    int service = events.serviceOf(connection);
    long row = rows.get(id);
    boolean first = (row & (1L << service)) == 0;
    if (first) {
      row = Rows.plus((row & REACHED) | (1L << service), LAST, service);
    }
    rows.set(id, Rows.cell(row, LAST) == service ? Rows.plus(row, DELIVERIES, 1) : row);
    return first;
  }

  /** Whether the connection is of the furthest service that the message has reached. */
  boolean isLast(int id, int connection) {
    return !isPipeline() || Rows.cell(rows.get(id), LAST) == events.serviceOf(connection);
  }

  int deliveriesAtLast(int id) {
    return Rows.cell(rows.get(id), DELIVERIES);
  }

  /** Such as {@code got as far as intake, and never reached billing}. Empty outside a pipeline. */
  public String howFar(int id) {
    long row = rows.get(id);
    if (!isPipeline() || row == 0) {
      return isPipeline() ? "reached no service" : "";
    }
    List<Event.ServiceListed> services = events.services();
    List<String> missed =
        IntStream.range(0, services.size())
            .filter(service -> (row & (1L << service)) == 0)
            .mapToObj(service -> services.get(service).name())
            .toList();
    return "got as far as "
        + services.get(Rows.cell(row, LAST)).name()
        + (missed.isEmpty() ? "" : ", and never reached " + String.join(" or ", missed));
  }
}
