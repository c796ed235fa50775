package dev.harrier.spring.internal.transaction;

import com.rabbitmq.client.AMQP;
import dev.harrier.consumer.Broker;
import dev.harrier.consumer.Destination;
import dev.harrier.consumer.Outbox;
import dev.harrier.consumer.Outgoing;
import dev.harrier.spring.HarrierOutbox;
import dev.harrier.spring.internal.json.Json;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.SenderContext;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import org.springframework.util.function.SingletonSupplier;

/** The library's outbox, on the connection of Spring's current transaction. */
public final class TransactionalOutbox implements HarrierOutbox, AutoCloseable {
  private final PlatformTransactionManager manager;
  private final DataSource source;
  private final Outbox outbox;
  private final ObservationRegistry observations;
  private final Supplier<Json> json;

  public TransactionalOutbox(BeanFactory beans, Broker broker) {
    manager = Managers.findDefault(beans);
    source = Managers.dataSourceOf(manager);
    observations =
        beans
            .getBeanProvider(ObservationRegistry.class)
            .getIfAvailable(() -> ObservationRegistry.NOOP);
    json = SingletonSupplier.of(() -> Json.find(beans))::obtain;
    outbox = broker.outbox(source);
  }

  public Outbox outbox() {
    return outbox;
  }

  @Override
  public String send(Destination destination, Outgoing message) {
    Map<String, String> traceHeaders = new HashMap<>();
    SenderContext<Map<String, String>> context =
        new SenderContext<>((carrier, name, value) -> traceHeaders.put(name, value));
    context.setCarrier(traceHeaders);
    context.setRemoteServiceName("RabbitMQ");
    Observation observation =
        Observation.createNotStarted("harrier.outbox.send", () -> context, observations)
            .contextualName("outbox send")
            .lowCardinalityKeyValue("messaging.system", "rabbitmq")
            .lowCardinalityKeyValue("messaging.destination.name", destination.exchange())
            .highCardinalityKeyValue(
                "messaging.rabbitmq.destination.routing_key", destination.routingKey())
            .start();
    try {
      Outgoing traced = message;
      for (Map.Entry<String, String> header : traceHeaders.entrySet()) {
        traced = traced.withHeader(header.getKey(), header.getValue());
      }
      return outbox.send(currentConnection(), destination, traced);
    } catch (SQLException e) {
      observation.error(e);
      throw new UncategorizedSQLException("Writing to the outbox", null, e);
    } catch (RuntimeException e) {
      observation.error(e);
      throw e;
    } finally {
      observation.stop();
    }
  }

  /**
   * Spring also binds a connection that is merely used during another manager's transaction. Nobody
   * commits that one, so a row on it would vanish if the pool has auto-commit off.
   */
  private Connection currentConnection() throws SQLException {
    Connection connection = Managers.currentConnection(source);
    var mandatory = new DefaultTransactionDefinition(TransactionDefinition.PROPAGATION_MANDATORY);
    manager.commit(manager.getTransaction(mandatory)); // Joins and leaves, or throws.
    return connection;
  }

  @Override
  public Outgoing json(Object payload) {
    try {
      return new Outgoing(
          new AMQP.BasicProperties.Builder().contentType("application/json").build(),
          json.get().write(payload));
    } catch (IOException e) {
      throw new IllegalArgumentException(
          payload.getClass().getName() + " cannot be written as JSON", e);
    }
  }

  @Override
  public void close() {
    outbox.close();
  }
}
