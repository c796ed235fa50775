package dev.harrier.benchmarks.library;

import com.rabbitmq.client.ConnectionFactory;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.springframework.amqp.core.MessageListener;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.listener.AbstractMessageListenerContainer;
import org.springframework.amqp.rabbit.listener.DirectMessageListenerContainer;
import org.springframework.amqp.rabbit.listener.SimpleMessageListenerContainer;

/**
 * A tuning of Spring AMQP. Each acknowledges only after its listener has returned.
 *
 * @param heartbeatSeconds 0 for the client's default
 */
record Spring(
    Container container, int consumers, int prefetch, int ackEvery, int heartbeatSeconds) {
  static final Spring DEFAULTS = simple(1, 250, 1);

  enum Container {
    SIMPLE,
    DIRECT,
    BATCH
  }

  /** How long a part of a batch waits for the rest, where Spring's default is 1 s or more. */
  private static final long LULL_MILLIS = 20;

  static Spring simple(int consumers, int prefetch, int ackEvery) {
    return new Spring(Container.SIMPLE, consumers, prefetch, ackEvery, 0);
  }

  static Spring direct(int consumers, int prefetch, int ackEvery) {
    return new Spring(Container.DIRECT, consumers, prefetch, ackEvery, 0);
  }

  static Spring batch(int consumers, int prefetch, int size) {
    return new Spring(Container.BATCH, consumers, prefetch, size, 0);
  }

  Spring withHeartbeat(int seconds) {
    return new Spring(container, consumers, prefetch, ackEvery, seconds);
  }

  /** Closing the result stops the container, and then closes what the listener uses. */
  AutoCloseable start(Site site, MessageListener listener, AutoCloseable resources) {
    ConnectionFactory client = site.connectionFactory();
    client.setChannelRpcTimeout(ConnectionFactory.DEFAULT_CHANNEL_RPC_TIMEOUT);
    client.setRequestedHeartbeat(
        heartbeatSeconds == 0 ? ConnectionFactory.DEFAULT_HEARTBEAT : heartbeatSeconds);
    CachingConnectionFactory connections = new CachingConnectionFactory(client);
    // A direct container's listeners run on the client's threads, which are few by default.
    ExecutorService threads = Executors.newCachedThreadPool();
    if (container == Container.DIRECT) {
      connections.setExecutor(threads);
    }
    AbstractMessageListenerContainer running = container == Container.DIRECT ? direct() : simple();
    running.setConnectionFactory(connections);
    running.setQueueNames(site.queue);
    running.setPrefetchCount(prefetch);
    running.setMessageListener(listener);
    running.afterPropertiesSet();
    running.start();
    return () -> {
      try (resources) {
        running.destroy();
        connections.destroy();
        threads.shutdown();
      }
    };
  }

  private AbstractMessageListenerContainer direct() {
    DirectMessageListenerContainer direct = new DirectMessageListenerContainer();
    direct.setConsumersPerQueue(consumers);
    direct.setMessagesPerAck(ackEvery);
    if (ackEvery > 1) {
      // Long enough to fire only after the last message, which is outside the timed part.
      direct.setAckTimeout(400);
      // The monitor can repeat an ack that a consumer is sending, which closes the channel.
      direct.setMonitorInterval(1500);
    }
    return direct;
  }

  private AbstractMessageListenerContainer simple() {
    SimpleMessageListenerContainer simple = new SimpleMessageListenerContainer();
    simple.setConcurrentConsumers(consumers);
    simple.setBatchSize(ackEvery);
    simple.setConsumerBatchEnabled(container == Container.BATCH);
    if (ackEvery > 1) {
      simple.setReceiveTimeout(LULL_MILLIS);
    }
    return simple;
  }

  @Override
  public String toString() {
    String tuning =
        container == Container.DIRECT
            ? "DirectMessageListenerContainer, a thread for each consumer, consumersPerQueue %d, prefetch %d, messagesPerAck %d"
                .formatted(consumers, prefetch, ackEvery)
            : "SimpleMessageListenerContainer, concurrentConsumers %d, prefetch %d, batchSize %d"
                .formatted(consumers, prefetch, ackEvery);
    return tuning
        + (container == Container.BATCH ? ", consumerBatchEnabled" : "")
        + (ackEvery > 1 && container != Container.DIRECT
            ? ", receiveTimeout " + LULL_MILLIS + " ms"
            : "")
        + (heartbeatSeconds > 0 ? ", heartbeat " + heartbeatSeconds + " s" : "");
  }
}
