package dev.harrier.scenarios;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;

/** A sound consumer whose only effect is a line of output for each message. */
final class LoggingSubject {
  private LoggingSubject() {}

  public static void main(String[] arguments) throws Exception {
    ConnectionFactory factory = new ConnectionFactory();
    factory.setUri(System.getenv("AMQP_URL"));
    Channel channel = factory.newConnection().createChannel();
    channel.basicQos(10);
    channel.basicConsume(
        System.getenv("QUEUE"),
        false,
        (tag, delivery) -> {
          System.out.println("shipped " + delivery.getProperties().getMessageId());
          channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
        },
        tag -> {});
  }
}
