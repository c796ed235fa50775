package dev.harrier.harness.fault.step;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.wire.Exchange;
import dev.harrier.harness.wire.ExchangeTap;
import dev.harrier.harness.wire.Relay;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes each request and publish for a message into the ledger, for that message's story. */
final class StepLog implements ExchangeTap.Listener, AutoCloseable {
  /** A message that is retried without end must not fill the ledger. */
  private static final int MOST_FOR_A_MESSAGE = 40;

  private final Relay relay;
  private final Map<Integer, Integer> counts = new HashMap<>();

  StepLog(Relay relay) {
    this.relay = relay;
    relay.tap().add(this);
  }

  @Override
  public void request(Exchange exchange) {
    Exchange.Signature step = exchange.signature();
    List<Integer> ids =
        exchange.ids().stream()
            .filter(id -> counts.merge(id, 1, Integer::sum) <= MOST_FOR_A_MESSAGE)
            .toList();
    if (!ids.isEmpty() && !step.kind().settles()) {
      relay
          .recorder()
          .event(new Event.StepTaken(exchange.instance(), step.server(), step.label(), ids));
    }
  }

  @Override
  public void close() {
    relay.tap().remove(this);
  }
}
