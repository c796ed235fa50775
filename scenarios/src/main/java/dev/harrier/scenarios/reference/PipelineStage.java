package dev.harrier.scenarios.reference;

import dev.harrier.consumer.Broker;
import dev.harrier.consumer.ConsumerBuilder;
import dev.harrier.consumer.Destination;
import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.Outbox;
import dev.harrier.consumer.Outgoing;
import java.sql.SQLException;

/**
 * Inserts each message's id into TABLE, once, and in the same transaction passes the message on to
 * NEXT_QUEUE through an outbox.
 */
public final class PipelineStage {
  private PipelineStage() {}

  public static void main(String[] args) throws SQLException {
    Table table = Table.open(Service.required("TABLE"));
    Destination next = Destination.queue(Service.required("NEXT_QUEUE"));
    Service service = new Service();
    Broker broker = Service.broker();
    Outbox outbox = broker.outboxBuilder(table.pool()).name(table.name()).start();
    for (ConsumerBuilder consumer : Service.consumers(broker)) {
      consumer.start(
          Inbox.jdbc(table.pool()),
          (message, transaction) -> {
            service.work(message);
            table.insert(transaction, message.id());
            outbox.send(transaction, next, Outgoing.of(message.body()).withId(message.id()));
          });
    }
  }
}
