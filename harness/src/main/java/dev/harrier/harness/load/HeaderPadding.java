package dev.harrier.harness.load;

import com.rabbitmq.client.AMQP;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Brings a message's header frame to an exact size, as a long trace or a token would. */
final class HeaderPadding {
  private static final String NAME = "harrier-padding";

  private HeaderPadding() {}

  /** Properties that are too large already come back as they are. */
  static AMQP.BasicProperties pad(AMQP.BasicProperties properties, int frameBytes) {
    if (frameBytes == 0) {
      return properties;
    }
    try {
      int missing = frameBytes - with(properties, "").toFrame(0, 0).size();
      return missing < 0 ? properties : with(properties, "x".repeat(missing));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static AMQP.BasicProperties with(AMQP.BasicProperties properties, String padding) {
    Map<String, Object> headers =
        new HashMap<>(Objects.requireNonNullElse(properties.getHeaders(), Map.of()));
    headers.put(NAME, padding);
    return properties.builder().headers(headers).build();
  }
}
