package dev.harrier.harness.subject;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.message.Message;
import dev.harrier.harness.message.MessageCodec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessageKeysTest {
  private static final String RECORDED_ID = "11111111-2222-3333-4444-555555555555";

  @TempDir Path home;

  private MessageCodec codec(String keys) {
    return new MessageCodec(Subjects.with(home, "messages: {" + keys + "}"), 1);
  }

  @Test
  void bytesAreSentAsTheyAreAroundTheId() throws IOException {
    Files.writeString(home.resolve("order.bin"), "\bÏ\17\22$" + RECORDED_ID, ISO_8859_1);

    for (String keys :
        new String[] {
          "body-base64: CM8PEiQke2lkfQ==", "body-file: order.bin, body-id: " + RECORDED_ID
        }) {
      MessageCodec codec = codec(keys + ", message-id: null");
      Message message = codec.build(10, MessageKind.OK, 256);

      assertThat(new String(message.body(), ISO_8859_1))
          .isEqualTo("\bÏ\17\22$" + codec.idOf(10))
          .hasSize(41);
      assertThat(message.properties().getContentType()).isEqualTo("application/octet-stream");
      assertThat(codec.identify(message.properties(), message.body())).isEqualTo(10);
    }
  }

  @Test
  void aTextFileLosesOnlyItsByteOrderMark() throws IOException {
    Files.writeString(home.resolve("order.json"), "\uFEFF{\"é\": \"${id} ${other}\"}\r\n");
    MessageCodec codec = codec("body-file: order.json");
    Message message = codec.build(0, MessageKind.OK, 0);

    assertThat(new String(message.body(), UTF_8))
        .isEqualTo("{\"é\": \"" + codec.idOf(0) + " ${other}\"}\r\n");
    assertThat(message.properties().getContentType()).isEqualTo("application/json");
  }

  @Test
  void setsTheEncodingTheReplyQueueAndThePriority() {
    MessageCodec codec =
        codec("content-encoding: utf-8, reply-to: 'replies.${index}', priority: 7");
    var properties = codec.build(3, MessageKind.OK, 0).properties();

    assertThat(properties.getContentEncoding()).isEqualTo("utf-8");
    assertThat(properties.getReplyTo()).isEqualTo("replies.3");
    assertThat(properties.getPriority()).isEqualTo(7);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          body-file: missing.bin                  | no such file
          body-base64: "a*b"                      | is not Base64
          body: a, body-base64: YQ==              | give only one of body, body-base64
          body-base64: CM8PEiQke2lkfQ==, id: text | would break a binary body
          body-base64: AGFiYw==, body-id: abc     | which have 36 characters
          body-base64: AGFiYw==, body-id: xyz     | does not hold "xyz"
          body-id: abc                            | needs body-file or body-base64
          priority: 256                           | from 0 to 255
          reply-to: amq.rabbitmq.reply-to         | refuses direct reply-to
          sample: []                              | needs a program
          sample: [sh]                            | never told the id
          sample: [no-such-program, '${id}']      | is not on the PATH
          sample: [sh, '${id}', '${jdbc.url}']    | only if the service uses it too
          sample: [sh, '${id}'], id: text         | Use uuid or integer
          sample: [sh, '${id}'], body: a          | body cannot go with sample
          sample: [sh, '${id}'], offers: [poison] | never told the kind
          """)
  void aMistakeIsNamed(String keys, String reason) {
    assertThatThrownBy(() -> codec(keys))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(reason);
  }
}
