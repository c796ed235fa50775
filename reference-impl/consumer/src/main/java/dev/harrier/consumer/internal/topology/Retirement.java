package dev.harrier.consumer.internal.topology;

import com.rabbitmq.client.AMQP;
import dev.harrier.consumer.RefusedException;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.link.AmqpErrors;
import dev.harrier.consumer.internal.link.Connector;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Threads;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes queues that stay empty and unused. It has a connection of its own, because a quorum queue
 * answers a conditional delete by closing the connection that asked.
 */
public final class Retirement {
  private static final Logger LOG = LoggerFactory.getLogger(Retirement.class);
  private static final Duration LOOK_EVERY = Duration.ofMillis(250);
  private static final Duration CONNECT_WAIT = Duration.ofSeconds(30);

  private final Connector connector;
  private final BooleanSupplier cancelled;

  /** Closes the connector when it is done. */
  public Retirement(Connector connector, BooleanSupplier cancelled) {
    this.connector = connector;
    this.cancelled = cancelled;
  }

  /** Returns the names of those deleted. */
  public List<String> run(List<String> queues, Duration quietFor) {
    try (connector) {
      List<String> quiet = queues.stream().filter(this::isIdle).toList();
      Deadline until = Deadline.after(quietFor);
      while (!until.passed() && !quiet.isEmpty() && !cancelled.getAsBoolean()) {
        Threads.sleep(LOOK_EVERY);
        quiet = quiet.stream().filter(this::isIdle).toList();
      }
      return quiet.stream().filter(queue -> !cancelled.getAsBoolean() && delete(queue)).toList();
    }
  }

  private boolean isIdle(String queue) {
    Optional<AMQP.Queue.DeclareOk> counts = Topology.look(connector.await(CONNECT_WAIT), queue);
    boolean inUse =
        counts.filter(c -> c.getMessageCount() > 0 || c.getConsumerCount() > 0).isPresent();
    if (inUse) {
      LOG.warn("Retired queue {} is kept, as it has messages or consumers", queue);
    }
    return counts.isPresent() && !inUse;
  }

  private boolean delete(String queue) {
    try {
      delete(queue, true);
    } catch (RefusedException e) {
      LOG.warn("A retired queue is kept: {}", e.getMessage());
      return false;
    } catch (UnavailableException e) {
      if (!AmqpErrors.has(e, AMQP.NOT_IMPLEMENTED)) {
        throw e;
      }
      if (!isIdle(queue)) {
        return false;
      }
      delete(queue, false);
    }
    LOG.info("Deleted retired queue {}", queue);
    return true;
  }

  private void delete(String queue, boolean conditionally) {
    AMQP.Queue.DeleteOk deleted =
        connector
            .await(CONNECT_WAIT)
            .call(
                "delete queue " + queue,
                channel -> channel.queueDelete(queue, conditionally, conditionally));
    if (deleted.getMessageCount() > 0) {
      LOG.error(
          "{} messages reached retired queue {} just as it was deleted",
          deleted.getMessageCount(),
          queue);
    }
  }
}
