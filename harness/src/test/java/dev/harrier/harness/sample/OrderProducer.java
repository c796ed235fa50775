package dev.harrier.harness.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;

/** A team's producer, which takes a way to behave and an id. */
public final class OrderProducer {
  private OrderProducer() {}

  public static void main(String[] arguments) throws Exception {
    String id = arguments[1];
    var factory = new ConnectionFactory();
    factory.setUri(System.getenv("AMQP_URL"));
    Files.writeString(Path.of(System.getenv("EFFECTS")), id + "\n");
    try (Connection connection = factory.newConnection()) {
      Channel channel = connection.createChannel();
      channel.confirmSelect();
      // This exchange is the service's to declare, and so does not exist.
      channel.basicPublish("events", "task.sent", true, null, id.getBytes(UTF_8));
      channel.basicPublish("", "control", null, "ping".getBytes(UTF_8));
      if (arguments[0].equals("order")) {
        channel.exchangeDeclarePassive("shop");
        channel.queueDeclare("orders", true, false, false, null);
        channel.queueBind("orders", "shop", "order.placed");
        var properties =
            new AMQP.BasicProperties.Builder()
                .messageId(UUID.randomUUID().toString())
                .contentEncoding("identity")
                .deliveryMode(2)
                .headers(Map.of("version", 2))
                .build();
        String body = "\n$" + id + "x".repeat(200_000);
        channel.basicPublish("shop", "order.placed", properties, body.getBytes(UTF_8));
      } else {
        channel.basicPublish("audit", "", null, id.getBytes(UTF_8));
      }
      channel.waitForConfirmsOrDie(10_000);
      if (arguments[0].equals("order") && channel.messageCount("orders") > 0) {
        throw new IllegalStateException("a sample reached a queue");
      }
    }
  }
}
