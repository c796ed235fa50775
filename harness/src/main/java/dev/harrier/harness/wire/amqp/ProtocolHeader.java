package dev.harrier.harness.wire.amqp;

import com.rabbitmq.client.AMQP;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;

/** Tells from a client's first bytes what it speaks. */
final class ProtocolHeader {
  static final int HEADER_BYTES = 8;
  private static final String AMQP = "414d5150";
  private static final String TLS_HANDSHAKE = "1603";
  private static final String READABLE = AMQP + "00000901";

  /** By a pattern for the header in hexadecimal. No two overlap. */
  private static final Map<String, String> FOREIGN =
      Map.of(
          TLS_HANDSHAKE + ".*", "TLS",
          AMQP + "00010000", "AMQP 1.0",
          AMQP + "02010000", "AMQP 1.0 with TLS",
          AMQP + "03010000", "AMQP 1.0 with SASL",
          AMQP + "01010009", "AMQP 0-9",
          AMQP + "0101(0800|0901)", "AMQP 0-8");

  private ProtocolHeader() {}

  /** Why the relay cannot read a client that begins so. Empty for AMQP 0-9-1. */
  static Optional<String> foreign(byte[] header) {
    String hex = HexFormat.of().formatHex(header);
    if (hex.equals(READABLE)) {
      return Optional.empty();
    }
    String unnamed =
        hex.startsWith(AMQP) ? "speaks another version of AMQP" : "does not speak AMQP";
    return Optional.of(
        "the client "
            + FOREIGN.entrySet().stream()
                .filter(each -> hex.matches(each.getKey()))
                .map(each -> "speaks " + each.getValue())
                .findAny()
                .orElse(unnamed));
  }
}
