package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * The textbook consumer: work once, then ack, on the client's automatic recovery. It is sound until
 * something happens that it has no code for, such as a queue that drops what expires.
 */
public final class Plain {
  private static final int PREFETCH = Env.number("PREFETCH", 20);

  private Plain() {}

  public static void main(String[] arguments) throws Exception {
    Connection connection = Env.factory().newConnection();
    Work work = new Work();
    int consumers = Env.number("CONSUMERS", 1);
    for (int i = 0; i < consumers; i++) {
      subscribe(connection, work);
    }
  }

  static Channel subscribe(Connection connection, Work work) throws IOException {
    return consume(connection, handler(work));
  }

  static Handler handler(Work work) {
    return (channel, delivery) -> {
      work.applyOnce(delivery);
      Handler.ack(channel, delivery);
    };
  }

  static Channel consume(Connection connection, Handler handler) throws IOException {
    Channel channel = connection.createChannel();
    channel.basicQos(PREFETCH);
    channel.basicConsume(
        Env.queue(),
        false,
        (tag, delivery) -> {
          try {
            handler.handle(channel, delivery);
          } catch (Exception e) {
            throw new IOException(e);
          }
        },
        tag -> {});
    System.out.println("Consuming " + Env.queue());
    return channel;
  }

  /**
   * Declares durable queues with these arguments, and then keeps the textbook handler subscribed.
   */
  static void declareAndRun(Map<String, Map<String, Object>> queues) throws Exception {
    declare(queues);
    Supervisor.handle(handler(new Work()));
  }

  static void declare(Map<String, Map<String, Object>> queues) throws Exception {
    try (Connection connection = Env.factory().newConnection()) {
      Channel channel = connection.createChannel();
      for (Map.Entry<String, Map<String, Object>> queue : queues.entrySet()) {
        channel.queueDeclare(queue.getKey(), true, false, false, queue.getValue());
      }
    }
  }

  /** The arguments that send what leaves a queue unprocessed to another. */
  static Map<String, Object> deadLettersTo(String queue) {
    return new HashMap<>(Map.of("x-dead-letter-exchange", "", "x-dead-letter-routing-key", queue));
  }
}
