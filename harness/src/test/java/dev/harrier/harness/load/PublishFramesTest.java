package dev.harrier.harness.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.impl.AMQImpl;
import com.rabbitmq.client.impl.Frame;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class PublishFramesTest {
  private static final int FRAME_MAX = 64;
  private final ByteArrayOutputStream written = new ByteArrayOutputStream();

  @Property(tries = 200, seed = "1")
  void theBytesAreThoseOfTheClientsOwnFrames(
      @ForAll @IntRange(max = 199) int size, @ForAll boolean unlimited) throws IOException {
    byte[] body = new byte[size];
    new Random(size).nextBytes(body);
    var properties =
        new AMQP.BasicProperties.Builder().messageId("m" + size).headers(Map.of("n", size)).build();
    ByteArrayOutputStream expected = new ByteArrayOutputStream();
    DataOutputStream client = new DataOutputStream(expected);
    new AMQImpl.Basic.Publish(0, "é", "key", true, false).toFrame(300).writeTo(client);
    properties.toFrame(300, size).writeTo(client);
    int step = unlimited ? size : FRAME_MAX - 8;
    for (int at = 0; at < size; at += step) {
      Frame.fromBodyFragment(300, ByteBuffer.wrap(body), at, Math.min(step, size - at))
          .writeTo(client);
    }

    written.reset();
    PublishFrames frames = new PublishFrames(written, 300, unlimited ? 0 : FRAME_MAX, "é", "key");
    frames.write(frames.header(properties, size), body);

    assertThat(written.toByteArray()).isEqualTo(expected.toByteArray());
  }

  @Test
  void propertiesThatFitNoFrameAreRefused() throws IOException {
    PublishFrames frames = new PublishFrames(written, 1, FRAME_MAX, "", "key");
    var properties = new AMQP.BasicProperties.Builder().type("x".repeat(FRAME_MAX)).build();

    assertThatThrownBy(() -> frames.header(properties, 1))
        .hasMessageContaining("the broker allows 56");
  }
}
