package dev.harrier.harness.message;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.rabbitmq.client.AMQP;
import com.sun.management.ThreadMXBean;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.subject.IdForm;
import dev.harrier.harness.subject.Subjects;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class MessageCodecTest {
  private static final AMQP.BasicProperties STRIPPED = new AMQP.BasicProperties();

  private static MessageCodec messages(String spec) {
    return new MessageCodec(Subjects.with("messages: " + spec), 1);
  }

  private static String text(Message message) {
    return new String(message.body(), UTF_8);
  }

  @Test
  void theDefaultIsPersistentJsonOfTheAskedSizeWithNoExtraField() {
    MessageCodec messages = messages("{offers: [flaky]}");
    Message message = messages.build(7, MessageKind.FLAKY, 256);

    assertThat(message.properties().getDeliveryMode()).isEqualTo(2);
    assertThat(message.properties().getMessageId()).isEqualTo(messages.idOf(7));
    assertThat(message.body()).hasSize(256);
    assertThat(text(message).strip())
        .isEqualTo("{\"id\": \"" + messages.idOf(7) + "\", \"kind\": \"flaky\"}");
    assertThat(text(messages.build(7, MessageKind.FLAKY, 1))).isEqualTo(text(message).strip());
    assertThatThrownBy(() -> messages.build(7, MessageKind.POISON, 1))
        .hasMessageContaining("offers no poison");
  }

  @Test
  void otherBodiesArePaddedOnlyWhereTheySay() {
    assertThat(messages("{body: 'é ${id} <${padding}>'}").build(7, MessageKind.OK, 64).body())
        .hasSize(64)
        .endsWith("xx>".getBytes(UTF_8));
    assertThat(text(messages("{body: 'n=${index}'}").build(7, MessageKind.OK, 64)))
        .isEqualTo("n=7");
  }

  @Test
  void aHeaderCanCarryTheIdOfAMessageWithABrokenBody() {
    MessageCodec messages =
        messages(
            "{id: integer, message-id: null, headers: {order: 'ORD${id}', version: 2}, poison: {body: '{broken', headers: {version: 3}}}");
    Message poison = messages.build(7, MessageKind.POISON, 0);

    assertThat(poison.properties().getMessageId()).isNull();
    assertThat(poison.properties().getHeaders())
        .isEqualTo(Map.of("order", "ORD" + messages.idOf(7), "version", 3L));
    assertThat(messages.identify(poison.properties(), poison.body())).isEqualTo(7);
  }

  @Property(tries = 200, seed = "1")
  void aWrappedCopyWithAnotherMessageIdIsStillKnown(
      @ForAll IdForm form, @ForAll @IntRange(max = 9_999_999) int index) throws IOException {
    MessageCodec messages =
        messages(
            "{id: " + form + ", body: '{\"id\": \"${id}\", \"customer\": {\"id\": 555000111}}'}");
    String wrapped =
        new ObjectMapper()
            .writeValueAsString(
                Map.of(
                    "failedAt",
                    "12:00:00.456789012",
                    "bytes",
                    456_000_000,
                    "payload",
                    text(messages.build(index, MessageKind.OK, 99))));

    assertThat(
            messages.identify(
                STRIPPED.builder().messageId("their-own").build(), wrapped.getBytes(UTF_8)))
        .isEqualTo(index);
  }

  @Property(tries = 3)
  void neverGuessesBetweenTwoIdsOrFromNone(@ForAll IdForm form) {
    MessageCodec messages = messages("{id: " + form + "}");
    String batch =
        text(messages.build(1, MessageKind.OK, 0)) + text(messages.build(2, MessageKind.OK, 0));

    assertThat(messages.identify(STRIPPED, batch.getBytes(UTF_8))).isEqualTo(-1);
    assertThat(messages.identify(STRIPPED, "{\"bytes\": 456000000}".getBytes(UTF_8))).isEqualTo(-1);
  }

  @Test
  void aMessageIdThatTheHarnessDidNotSetIsNotTrusted() {
    MessageCodec messages = messages("{id: integer, message-id: null}");

    assertThat(
            messages.identify(
                STRIPPED.builder().messageId(messages.idOf(1)).build(),
                messages.build(2, MessageKind.OK, 0).body()))
        .isEqualTo(2);
  }

  @Test
  void aLargeBodyIsBuiltWithoutCopies() {
    MessageCodec messages = messages("{body: '${padding}é${id}${padding}>'}");
    var jvm = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = jvm.getCurrentThreadAllocatedBytes();

    messages.build(7, MessageKind.OK, 16 << 20);

    assertThat(jvm.getCurrentThreadAllocatedBytes() - before).isLessThan(20 << 20);
    assertThat(text(messages.build(7, MessageKind.OK, 18)))
        .isEqualTo("xxé" + messages.idOf(7) + "xx>");
  }
}
