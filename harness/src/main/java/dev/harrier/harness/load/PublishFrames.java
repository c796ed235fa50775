package dev.harrier.harness.load;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.impl.AMQImpl;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/**
 * Writes mandatory publishes to one address. The client encodes the method and the properties, but
 * its own {@code basicPublish} would flush each message and write most of it a byte at a time.
 */
final class PublishFrames {
  private static final int FRAME_HEAD_BYTES = 7;
  private static final int FRAME_OVERHEAD_BYTES = FRAME_HEAD_BYTES + 1;

  private final OutputStream out;
  private final int channel;
  private final int maxPayloadBytes;
  private final byte[] method;
  private final ByteBuffer head = ByteBuffer.allocate(FRAME_HEAD_BYTES);

  /**
   * @param out a stream whose own writes lock it, so that no other frame can split a message
   * @param frameMax as negotiated; 0 is unlimited
   */
  PublishFrames(OutputStream out, int channel, int frameMax, String exchange, String routingKey)
      throws IOException {
    this.out = out;
    this.channel = channel;
    maxPayloadBytes = (frameMax == 0 ? Integer.MAX_VALUE : frameMax) - FRAME_OVERHEAD_BYTES;
    method =
        new AMQImpl.Basic.Publish(0, exchange, routingKey, true, false)
            .toFrame(channel)
            .getPayload();
  }

  /** Throws {@link IllegalArgumentException} for properties that cannot be sent. */
  byte[] header(AMQP.BasicProperties properties, int bodyBytes) throws IOException {
    byte[] header = properties.toFrame(channel, bodyBytes).getPayload();
    if (header.length > maxPayloadBytes) {
      throw new IllegalArgumentException(
          "a message's properties take %s bytes, and the broker allows %s"
              .formatted(header.length, maxPayloadBytes));
    }
    return header;
  }

  /** Does not flush. */
  void write(byte[] header, byte[] body) throws IOException {
    synchronized (out) {
      frame(AMQP.FRAME_METHOD, method, 0, method.length);
      frame(AMQP.FRAME_HEADER, header, 0, header.length);
      for (int at = 0; at < body.length; ) {
        int length = Math.min(maxPayloadBytes, body.length - at);
        frame(AMQP.FRAME_BODY, body, at, length);
        at += length;
      }
    }
  }

  private void frame(int type, byte[] payload, int from, int length) throws IOException {
    out.write(head.clear().put((byte) type).putShort((short) channel).putInt(length).array());
    out.write(payload, from, length);
    out.write(AMQP.FRAME_END);
  }
}
