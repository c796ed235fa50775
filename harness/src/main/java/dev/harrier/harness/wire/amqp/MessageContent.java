package dev.harrier.harness.wire.amqp;

import com.rabbitmq.client.AMQP;
import dev.harrier.harness.wire.Identifier;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the content frames of one message, as far as it takes to learn its id. */
final class MessageContent {
  private static final int MAX_BODY_BYTES = 4 << 20;

  private final Identifier identifier;
  private int id = Identifier.UNKNOWN;
  private AMQP.@Nullable BasicProperties properties;
  private byte[] body = {};
  private int wanted;
  private int kept;
  private long missingBytes;

  MessageContent(Identifier identifier) {
    this.identifier = identifier;
  }

  /** Takes a content frame, and tells whether the message is now whole. */
  boolean add(int type, ByteBuffer payload, int size) {
    if (type == FrameReader.CONTENT_HEADER) {
      readHeader(payload);
    } else {
      int length = Math.min(payload.remaining(), wanted - kept);
      if (kept + length > body.length) {
        // It grows with what has come, and not with what the header claims.
        body = Arrays.copyOf(body, Math.min(wanted, Math.max(kept + length, 2 * body.length)));
      }
      payload.get(body, kept, length);
      kept += length;
      missingBytes -= size;
    }
    return missingBytes <= 0;
  }

  int identify() {
    return properties == null || body.length == 0 ? id : identifier.identify(properties, body);
  }

  private void readHeader(ByteBuffer payload) {
    // The client's decoder starts after the class id.
    var in =
        new ByteArrayInputStream(
            payload.array(), payload.arrayOffset() + Short.BYTES, payload.limit() - Short.BYTES);
    try {
      properties = new AMQP.BasicProperties(new DataInputStream(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    missingBytes = properties.getBodySize();
    id = identifier.identify(properties, body);
    if (id == Identifier.UNKNOWN) {
      wanted = (int) Math.min(Math.max(0, missingBytes), MAX_BODY_BYTES);
    }
  }
}
