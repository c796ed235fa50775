package dev.harrier.harness.sample;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.impl.LongStringHelper;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.message.Message;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.subject.IdForm;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Date;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TemplateInferenceTest {
  private static final List<String> IDS =
      List.of("0a1b2c3d-0000-4000-8000-00000000000a", "f9e8d7c6-0000-4000-8000-00000000000a");
  private static final int SAMPLES = 10;

  /** Sampled an hour ago, so that a time which is not drawn anew shows. */
  private final Instant start = Instant.now().minus(Duration.ofHours(1));

  private interface Sender {
    String body(String id, Instant time, int number, AMQP.BasicProperties.Builder properties);
  }

  private TemplateInference infer(Sender sender) throws UnusableSample {
    List<Sample> samples = new ArrayList<>();
    for (int i = 0; i < SAMPLES; i++) {
      var properties = new AMQP.BasicProperties.Builder().deliveryMode(2);
      Instant time = start.plusMillis(613L * i);
      String body = sender.body(IDS.get(i % 2), time, i, properties);
      samples.add(new Sample(IDS.get(i % 2), time, "", "work", properties.build(), body));
    }
    return new TemplateInference(samples);
  }

  private static MessageCodec codecOf(TemplateInference inference) {
    return new MessageCodec(IdForm.UUID, List.of(Map.of(MessageKind.OK, inference.template())), 1);
  }

  private static UUID uuid(Random random) {
    return new UUID(
        (random.nextLong() & ~0xf000L) | 0x4000L, (random.nextLong() >>> 2) | Long.MIN_VALUE);
  }

  @Property(tries = 25, seed = "1")
  void drawsWhatDiffersAndTheSameValueWhereverItRecurs(@ForAll long seed) throws Exception {
    var random = new Random(seed);
    UUID tenant = uuid(random);
    TemplateInference inference =
        infer(
            (id, time, number, properties) -> {
              String task = uuid(random).toString();
              properties
                  .correlationId(task)
                  .priority(3)
                  .timestamp(Date.from(time))
                  .headers(
                      Map.of(
                          "task", Map.of("ids", List.of(LongStringHelper.asLongString(task))),
                          "sent", time.toEpochMilli(),
                          "retries", 0));
              return """
                  {"order": "%s", "task": "%s", "tenant": "%s", "due": "%s", "seq": %d,
                   "span": "%016x", "price": "$${id}"}"""
                  .formatted(
                      id,
                      task.replace("-", ""),
                      tenant,
                      time.plus(Duration.ofDays(2)),
                      number + 5,
                      random.nextLong());
            });
    MessageCodec codec = codecOf(inference);
    Set<String> unique = new HashSet<>();

    for (int index = 0; index < 20; index++) {
      Message message = codec.build(index, MessageKind.OK, 4_000);
      AMQP.BasicProperties properties = message.properties();
      JsonNode body = new ObjectMapper().readTree(message.body());
      String task = UUID.fromString(properties.getCorrelationId()).toString();

      assertThat(codec.identify(properties, message.body())).isEqualTo(index);
      assertThat(body.get("order").asText()).isEqualTo(codec.idOf(index));
      assertThat(body.get("task").asText()).isEqualTo(task.replace("-", ""));
      assertThat(properties.getHeaders())
          .containsEntry("task", Map.of("ids", List.of(LongStringHelper.asLongString(task))))
          .containsEntry("retries", 0);
      assertThat(properties.getPriority()).isEqualTo(3);
      assertThat(body.get("tenant").asText()).isEqualTo(tenant.toString());
      assertThat(body.get("price").asText()).isEqualTo("$${id}");
      assertThat(body.get("seq").asInt()).isEqualTo(index + 5);
      assertThat(body.get("span").asText()).matches("[0-9a-f]{16}");
      assertIsNow(Instant.parse(body.get("due").asText()).minus(Duration.ofDays(2)));
      assertIsNow(properties.getTimestamp().toInstant());
      assertIsNow(Instant.ofEpochMilli((Long) properties.getHeaders().getOrDefault("sent", 0L)));
      assertThat(unique.add(task) && unique.add(body.get("span").asText())).isTrue();
      assertThat(codec.build(index, MessageKind.OK, 0).properties().getCorrelationId())
          .as("a copy")
          .isEqualTo(task);
    }
    assertThat(inference.notes()).singleElement().asString().contains("fresh UUID");
  }

  @Property(tries = 100, seed = "1")
  void aBinaryBodyKeepsItsLengthsAndTags(@ForAll long seed) throws Exception {
    var random = new Random(seed);
    MessageCodec codec =
        codecOf(
            infer(
                (id, time, number, properties) -> {
                  UUID event = uuid(random);
                  ByteBuffer out = ByteBuffer.allocate(200);
                  out.put((byte) 0x0a).put((byte) '$').put(id.getBytes(ISO_8859_1));
                  out.put((byte) 0x12).put((byte) 16);
                  out.putLong(event.getMostSignificantBits());
                  out.putLong(event.getLeastSignificantBits());
                  out.put((byte) 0xcb).putDouble(time.toEpochMilli() / 1e3).put((byte) 0x18);
                  varint(out, time.getEpochSecond());
                  // Avro's length byte for 24, and protobuf's tag for field 6, read as digits.
                  out.put((byte) 0x01).put((byte) '0');
                  out.put(
                      "%016x%08x"
                          .formatted(random.nextLong(), random.nextInt())
                          .getBytes(ISO_8859_1));
                  out.put((byte) '2').put((byte) 0);
                  return new String(out.array(), 0, out.position(), ISO_8859_1);
                }));
    Set<String> unique = new HashSet<>();

    for (int index : List.of(0, 1, 9, 10, 99_999_999)) {
      byte[] body = codec.build(index, MessageKind.OK, 4_000).body();
      String hex = HexFormat.of().formatHex(body);

      assertThat(hex).matches("0a24.{72}1210.{12}4.{19}cb.{16}18.{10}0130.{48}3200");
      assertThat(new String(body, 2, 36, ISO_8859_1)).isEqualTo(codec.idOf(index));
      assertIsNow(Instant.ofEpochSecond((long) ByteBuffer.wrap(body).getDouble(57)));
      long seconds = 0;
      for (int i = 0; i < 5; i++) {
        seconds |= (body[66 + i] & 0x7fL) << (7 * i);
      }
      assertIsNow(Instant.ofEpochSecond(seconds));
      assertThat(unique.add(hex.substring(80, 112)) && unique.add(hex.substring(146))).isTrue();
    }
  }

  private static void varint(ByteBuffer out, long value) {
    for (long rest = value; rest > 0; rest >>= 7) {
      out.put((byte) (rest < 0x80 ? rest : rest | 0x80));
    }
  }

  private static void assertIsNow(Instant time) {
    assertThat(time).isBetween(Instant.now().minusSeconds(60), Instant.now());
  }

  @Test
  void keepsAndReportsADifferenceThatItCannotDraw() throws UnusableSample, IOException {
    List<String> colours = List.of("red", "green", "blue");
    TemplateInference inference =
        infer(
            (id, time, number, properties) -> {
              properties.deliveryMode(1).expiration("500");
              return "[\"%s\", \"%s\"]".formatted(id, colours.get(number % 3));
            });
    Message message = codecOf(inference).build(7, MessageKind.OK, 0);

    assertThat(new ObjectMapper().readTree(message.body()).get(1).asText()).isEqualTo("red");
    assertThat(message.properties().getDeliveryMode()).isEqualTo(2);
    assertThat(message.properties().getExpiration()).isNull();
    assertThat(String.join(" ", inference.notes()))
        .contains("also differed in the body", "transient", "expire");
  }

  @Test
  void refusesWhatIsComputedFromTheId() {
    assertThatThrownBy(
            () ->
                infer(
                    (id, time, number, properties) -> {
                      properties.messageId(id);
                      return time
                          + " "
                          + Base64.getEncoder().encodeToString(id.getBytes(ISO_8859_1));
                    }))
        .hasMessageContaining("part of the body changes with the id");
    assertThatThrownBy(
            () ->
                infer(
                    (id, time, number, properties) -> {
                      properties.headers(Map.of("checksum", id.hashCode()));
                      return id;
                    }))
        .hasMessageContaining("part of headers.checksum changes with the id");
  }

  @Test
  void refusesAnEncryptedBodyEvenWithTheIdBesideIt() {
    var random = new Random(1);
    assertThatThrownBy(
            () ->
                infer(
                    (id, time, number, properties) -> {
                      properties.messageId(id);
                      byte[] cipherText = new byte[64];
                      random.nextBytes(cipherText);
                      return new String(cipherText, ISO_8859_1);
                    }))
        .hasMessageContaining("the id cannot be found in the body");
  }
}
