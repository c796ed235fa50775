package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import java.io.IOException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;

/** A forwarder's publishing channel, with each safeguard as a step that can be left out. */
final class Output {
  static final int TRANSIENT = 1;
  static final int PERSISTENT = 2;
  static final long CONFIRM_MILLIS = 5_000;

  /** What a forwarder does with a message before it acks it. */
  interface Forward {
    void send(Output output, Delivery delivery) throws Exception;
  }

  final Channel channel;
  private final AtomicBoolean returned = new AtomicBoolean();

  private Output(Channel channel) {
    this.channel = channel;
    channel.addReturnListener(back -> returned.set(true));
  }

  /** Forwards over a connection of its own, and starts again with both after any failure. */
  static void forward(Forward forward) throws Exception {
    Work work = new Work();
    ConnectionFactory factory = Env.factory();
    Supervisor.keep(
        factory,
        connection -> {
          Output output = new Output(Supervisor.beside(connection, factory).createChannel());
          return Plain.consume(
              connection,
              (channel, delivery) -> {
                work.prepare(delivery);
                forward.send(output, delivery);
                Handler.ack(channel, delivery);
              });
        });
  }

  void publish(Delivery delivery, boolean mandatory, int deliveryMode) throws IOException {
    AMQP.BasicProperties properties =
        delivery.getProperties().builder().deliveryMode(deliveryMode).build();
    channel.basicPublish(
        Env.get("EXCHANGE"), Env.get("ROUTING_KEY"), mandatory, properties, delivery.getBody());
  }

  /** Publishes in confirm mode. */
  void publishForConfirm(Delivery delivery, boolean mandatory, int deliveryMode)
      throws IOException {
    confirming(channel);
    publish(delivery, mandatory, deliveryMode);
  }

  /** Throws unless the broker routes and confirms what was published, in time. */
  void requireConfirm() throws IOException, InterruptedException, TimeoutException {
    channel.waitForConfirmsOrDie(CONFIRM_MILLIS);
    requireRouted();
  }

  void requireRouted() throws IOException {
    if (returned.getAndSet(false)) {
      throw new IOException("the broker returned a message");
    }
  }

  /** Puts a copy of a delivery into a queue, and waits for its confirm. */
  static void copy(
      Channel channel, String queue, AMQP.BasicProperties properties, Delivery delivery)
      throws IOException, InterruptedException, TimeoutException {
    confirming(channel).basicPublish("", queue, properties, delivery.getBody());
    channel.waitForConfirmsOrDie(CONFIRM_MILLIS);
  }

  static Channel confirming(Channel channel) throws IOException {
    if (channel.getNextPublishSeqNo() == 0) {
      channel.confirmSelect();
    }
    return channel;
  }
}
