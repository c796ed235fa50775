package dev.harrier.harness.stack.rabbitmq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.GetResponse;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.subject.SharedStack;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedStack.class)
@Tag("integration")
class AnyFrameConnectionFactoryTest {
  @Test
  void readsAMessageWhoseHeadersTheBrokerHasGrownPastAFrame(Sandbox sandbox) throws Exception {
    try (Connection connection = sandbox.connectionFactory().newConnection()) {
      Channel channel = connection.createChannel();
      channel.queueDeclare("dead", true, false, false, Map.of());
      channel.queueDeclare(
          "work",
          true,
          false,
          false,
          Map.of("x-dead-letter-exchange", "", "x-dead-letter-routing-key", "dead"));
      Map<String, Object> headers = Map.of("filler", "x".repeat(connection.getFrameMax() - 100));
      channel.basicPublish(
          "",
          "work",
          new AMQP.BasicProperties.Builder().headers(headers).expiration("0").build(),
          new byte[0]);

      GetResponse dead =
          await().pollInSameThread().until(() -> channel.basicGet("dead", true), Objects::nonNull);

      assertThat(dead.getProps().toFrame(1, 0).size()).isGreaterThan(connection.getFrameMax());
    }
  }
}
