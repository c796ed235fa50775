package dev.harrier.consumer.internal.outbox;

import com.rabbitmq.client.AMQP;
import dev.harrier.consumer.Destination;
import dev.harrier.consumer.Outgoing;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A message as the table holds it.
 *
 * @param id its place in the order of sends
 * @param properties the payload of its AMQP content header frame, which keeps every header's type
 * @param failures how often its publish has failed
 */
@SuppressWarnings("ArrayRecordComponent")
record Row(
    long id,
    String messageId,
    @Nullable String orderKey,
    String exchange,
    String routingKey,
    byte[] properties,
    byte[] body,
    int failures) {

  static byte[] encode(Outgoing message) {
    try {
      return message.properties().toFrame(0, message.body().length).getPayload();
    } catch (IOException | RuntimeException e) {
      throw new IllegalArgumentException(
          "AMQP cannot carry a property or header of this message: " + e.getMessage(), e);
    }
  }

  Destination destination() {
    return new Destination(exchange, routingKey);
  }

  Outgoing message() throws IOException {
    DataInputStream frame = new DataInputStream(new ByteArrayInputStream(properties));
    frame.readShort(); // The class id, which the client reads before it calls this constructor.
    return new Outgoing(new AMQP.BasicProperties(frame), body);
  }
}
