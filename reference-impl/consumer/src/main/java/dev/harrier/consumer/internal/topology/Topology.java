package dev.harrier.consumer.internal.topology;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.DefaultConsumer;
import dev.harrier.consumer.Destination;
import dev.harrier.consumer.ExchangeSpec;
import dev.harrier.consumer.QueueSpec;
import dev.harrier.consumer.RefusedException;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.link.AmqpConnection;
import dev.harrier.consumer.internal.link.AmqpErrors;
import java.util.Map;
import java.util.Optional;

/** Operations on queues, each on a channel of its own. */
public final class Topology {
  private Topology() {}

  /** The dead-letter queue comes first: one declared late gets its messages minutes late. */
  public static void declareWithDeadLetters(AmqpConnection link, QueueSpec queue) {
    String dead = queue.name() + ".dead";
    if (dead.equals(queue.arguments().get("x-dead-letter-routing-key"))) {
      declareIfMissing(
          link, SideQueues.holding(dead, queue.arguments().getOrDefault("x-queue-type", "quorum")));
    }
    declare(link, queue);
  }

  private static void declare(AmqpConnection link, QueueSpec queue) {
    link.call(
        "declare queue " + queue.name(),
        channel -> {
          requirePriorities(channel, queue);
          for (ExchangeSpec exchange : queue.exchanges()) {
            channel.exchangeDeclare(exchange.name(), exchange.type(), true);
          }
          channel.queueDeclare(queue.name(), true, false, false, queue.arguments());
          for (Destination binding : queue.bindings()) {
            channel.queueBind(queue.name(), binding.exchange(), binding.routingKey());
          }
          return queue;
        });
  }

  /** An older broker would take the queue, and ignore its messages' priorities. */
  private static void requirePriorities(Channel channel, QueueSpec queue) {
    if (!queue.prioritized() || !queue.isQuorum()) {
      return;
    }
    String version = String.valueOf(channel.getConnection().getServerProperties().get("version"));
    if (version.startsWith("3.")) {
      throw new RefusedException(
          "cannot declare queue %s: quorum queues have priorities from RabbitMQ 4.0, and this is %s. Use a classic queue."
              .formatted(queue.name(), version),
          null);
    }
  }

  /** Leaves an existing queue as it is, so one made by an operator needs no configure right. */
  public static void declareIfMissing(AmqpConnection link, QueueSpec queue) {
    if (look(link, queue.name()).isEmpty()) {
      declare(link, queue);
    }
  }

  /**
   * Checks the right to consume without drawing a message: the broker looks at the permission
   * first, and only then rejects the malformed priority.
   */
  public static void requireReadable(AmqpConnection link, String queue) {
    try {
      link.call(
          "consume from " + queue,
          channel -> {
            channel.basicQos(1);
            return channel.basicConsume(
                queue,
                false,
                Map.of("x-priority", "permission check"),
                new DefaultConsumer(channel));
          });
    } catch (RefusedException e) {
      if (!AmqpErrors.has(e, AMQP.PRECONDITION_FAILED)) {
        throw e;
      }
    }
  }

  /**
   * Checks the right to publish to the default exchange without publishing. Removing a binding
   * needs that right on its destination, and no exchange has the name that permissions use for this
   * one.
   */
  public static void requireWritable(AmqpConnection link, String readableQueue) {
    try {
      link.call(
          "publish to the default exchange",
          channel -> channel.exchangeUnbind("amq.default", readableQueue, ""));
    } catch (RefusedException e) {
      if (AmqpErrors.describe(e).contains("'amq.default'")) {
        throw e;
      }
    } catch (UnavailableException e) {
      if (!AmqpErrors.isNotFound(e)) {
        throw e;
      }
    }
  }

  /**
   * After its single active consumer has cancelled, a classic queue gives the standby nothing until
   * the next publish or subscription. So this subscribes behind the standby, and leaves again.
   */
  public static void wakeStandby(AmqpConnection link, String queue) {
    link.call(
        "wake the standby of " + queue,
        channel -> {
          channel.basicQos(1);
          return channel.consumerCount(queue) == 0
              ? ""
              : channel.basicConsume(queue, false, new DefaultConsumer(channel));
        });
  }

  /** The queue's counts, or nothing if it does not exist. */
  public static Optional<AMQP.Queue.DeclareOk> look(AmqpConnection link, String queue) {
    try {
      return Optional.of(
          link.call("find queue " + queue, channel -> channel.queueDeclarePassive(queue)));
    } catch (UnavailableException e) {
      if (AmqpErrors.isNotFound(e)) {
        return Optional.empty();
      }
      throw e;
    }
  }
}
