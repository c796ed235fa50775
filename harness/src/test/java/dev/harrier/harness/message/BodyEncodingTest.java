package dev.harrier.harness.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.subject.Subjects;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BodyEncodingTest {
  private static String hexOf(String keys) {
    MessageCodec messages = new MessageCodec(Subjects.with("messages: {" + keys + "}"), 1);
    return HexFormat.of().formatHex(messages.build(0, MessageKind.OK, 0).body());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      body: "\\xcf\\x0f", body-encoding: iso-8859-1             | cf0f
      body: "\\xe9", body-encoding: UTF-8                      | c3a9
      body: "é"                                               | c3a9
      body: "\\u00e9\\x7f"                                      | c3a97f
      body: "\\\\xe9"                                           | 5c786539
      body: é, content-type: "text/plain; charset=ISO-8859-1" | e9
      """)
  void aBodyIsSentAsItWasMeant(String keys, String hex) {
    assertThat(hexOf(keys)).isEqualTo(hex);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      body: "\\x08\\xcf\\x0f"                                | may mean a byte or a character
      body: a, poison: {body: &anchor "\\xA0"}             | may mean a byte or a character
      body: "€", body-encoding: iso-8859-1                | cannot hold
      body: a, content-type: "text/plain; charset=utf-16" | names another charset
      body: !!binary zw8=                                 | is not decoded
      """)
  void oneThatCouldMeanOtherBytesIsRefused(String keys, String reason) {
    assertThatThrownBy(() -> hexOf(keys)).hasMessageContaining(reason);
  }
}
