package dev.harrier.consumer.internal.retry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.impl.LongStringHelper;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.Outgoing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FrameLimitTest {
  @Property(seed = "1", tries = 100)
  void whateverTheHeadersAPackedCopyFitsAndUnpacksWhole(@ForAll long seed) {
    Random random = new Random(seed);
    Map<String, Object> headers = new HashMap<>();
    int longest = 1 << random.nextInt(12);
    for (int i = random.nextInt(40_000 / (longest + 20)); i > 0; i--) {
      headers.put("h" + i, LongStringHelper.asLongString("x".repeat(random.nextInt(longest))));
    }
    byte[] body = new byte[random.nextInt(50)];
    random.nextBytes(body);
    Outgoing copy = new Outgoing(new AMQP.BasicProperties.Builder().headers(headers).build(), body);

    Outgoing packed = FrameLimit.pack(copy, 4096);

    assertThat(FrameLimit.fits(packed, 4096)).isTrue();
    assertThat(FrameLimit.unpack(packed).properties().getHeaders()).isEqualTo(headers);
    assertThat(FrameLimit.unpack(packed).body()).isEqualTo(body);
  }

  @Test
  void binaryNamesThatGrewWhenTheyWereReadCanBeWrittenAgain() {
    String grown = new String(new byte[] {-1}, UTF_8).repeat(200);
    AMQP.BasicProperties read =
        new AMQP.BasicProperties.Builder()
            .messageId(grown)
            .correlationId(grown)
            .headers(Map.of(grown, List.of(Map.of(grown, 1))))
            .build();
    Message message = new Message(grown, new byte[0], read, "", "q", 1, false);

    assertThat(FrameLimit.fits(MessageCopies.afterFailure("q", message, new Exception()), 8192))
        .isTrue();
  }
}
