package dev.harrier.scenarios.reference;

import dev.harrier.consumer.ConsumerBuilder;
import dev.harrier.consumer.Inbox;
import java.sql.SQLException;

/** Inserts each message's id into the table {@code effects} at JDBC_URL, once. */
public final class SqlSubject {
  private SqlSubject() {}

  public static void main(String[] args) throws SQLException {
    Table effects = Table.open("effects");
    Service service = new Service();
    for (ConsumerBuilder consumer : Service.consumers(Service.broker())) {
      consumer.start(
          Inbox.jdbc(effects.pool()),
          (message, transaction) -> {
            service.work(message);
            effects.insert(transaction, message.id());
          });
    }
  }
}
