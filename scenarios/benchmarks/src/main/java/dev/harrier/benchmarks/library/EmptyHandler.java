package dev.harrier.benchmarks.library;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.DefaultConsumer;
import com.rabbitmq.client.Envelope;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;

/** The plain client with no store and few acks: as fast as the broker can deliver. */
final class EmptyHandler implements Effects {
  private static final int PREFETCH = 2000;
  private static final int ACK_EVERY = 500;

  private final BitSet seen = new BitSet();
  private int count;

  Setup setup(Workload workload) {
    return new Setup(
        "Empty handler (the limit)",
        "amqp-client, no store, prefetch %d, one ack for each %d".formatted(PREFETCH, ACK_EVERY),
        1,
        site -> {
          Connection connection = site.connectionFactory().newConnection();
          Channel channel = connection.createChannel();
          channel.basicQos(PREFETCH);
          channel.basicConsume(
              site.queue,
              new DefaultConsumer(channel) {
                @Override
                public void handleDelivery(
                    String tag, Envelope envelope, AMQP.BasicProperties properties, byte[] body)
                    throws IOException {
                  site.handle();
                  if (see(properties.getMessageId()) == workload.messages()
                      || envelope.getDeliveryTag() % ACK_EVERY == 0) {
                    channel.basicAck(envelope.getDeliveryTag(), true);
                  }
                }
              });
          return connection;
        });
  }

  private synchronized int see(String id) {
    int index = Integer.parseInt(id);
    if (!seen.get(index)) {
      seen.set(index);
      count++;
    }
    return count;
  }

  @Override
  public synchronized boolean reached(int expected) {
    return count >= expected;
  }

  @Override
  public synchronized List<String> ids() {
    return seen.stream().mapToObj(Integer::toString).toList();
  }

  @Override
  public synchronized void close() {
    seen.clear();
    count = 0;
  }
}
