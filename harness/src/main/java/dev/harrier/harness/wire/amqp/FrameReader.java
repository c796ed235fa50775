package dev.harrier.harness.wire.amqp;

import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;

/**
 * Finds AMQP 0-9-1 frames in one direction of a connection, however the bytes are split. It only
 * looks: its caller forwards the same bytes.
 */
final class FrameReader {
  static final int METHOD = 1;
  static final int CONTENT_HEADER = 2;
  static final int BODY = 3;
  private static final int HEARTBEAT = 8;
  static final int HEADER_BYTES = 7;
  static final byte FRAME_END = (byte) 0xCE;

  /** RabbitMQ's frames are at most 128 KB unless reconfigured; past this only the size counts. */
  private static final int MAX_KEPT_BYTES = 1 << 20;

  /** What to do with a frame whose last byte is next. */
  enum Decision {
    PASS,
    PASS_AND_STOP,
    /** Keep back the last byte, without which the peer cannot act. The frame is offered again. */
    HOLD
  }

  interface Sink {
    /** The payload is valid only during the call, and may be shorter than {@code size}. */
    Decision frame(int type, int channel, ByteBuffer payload, int size);

    /** Called once; after it every byte passes unread. */
    void unreadable(String why);
  }

  private final Sink sink;
  private final ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
  private final ByteBuffer preamble;
  private byte[] payload = new byte[512];
  private int size;
  private int payloadSeen;
  private boolean unreadable;

  FrameReader(boolean fromClient, Sink sink) {
    this.sink = sink;
    this.preamble = ByteBuffer.allocate(fromClient ? ProtocolHeader.HEADER_BYTES : 0);
  }

  /** Returns how many of the readable bytes may be forwarded, and expects the rest next. */
  int scan(ByteBuf bytes) {
    int start = bytes.readerIndex();
    int end = bytes.writerIndex();
    int at = start;
    while (at < end && !unreadable) {
      if (preamble.hasRemaining()) {
        preamble(bytes.getByte(at++));
      } else if (header.hasRemaining()) {
        at += header(bytes, at, Math.min(end - at, header.remaining()));
      } else if (payloadSeen < size) {
        at += payload(bytes, at, Math.min(end - at, size - payloadSeen));
      } else if (bytes.getByte(at) != FRAME_END) {
        giveUp("a frame does not end as AMQP 0-9-1 frames do");
      } else {
        Decision decision = offer();
        if (decision == Decision.HOLD) {
          return at - start;
        }
        at++;
        header.clear();
        if (decision == Decision.PASS_AND_STOP) {
          return at - start;
        }
      }
    }
    return end - start;
  }

  static boolean isFrameType(int type) {
    return (type >= METHOD && type <= BODY) || type == HEARTBEAT;
  }

  /** Whether all that has been scanned is whole frames. */
  boolean betweenFrames() {
    return !unreadable && !preamble.hasRemaining() && header.position() == 0;
  }

  private void preamble(byte next) {
    if (!preamble.put(next).hasRemaining()) {
      ProtocolHeader.foreign(preamble.array()).ifPresent(this::giveUp);
    }
  }

  private int header(ByteBuf bytes, int at, int length) {
    bytes.getBytes(at, header.array(), header.position(), length);
    if (!header.position(header.position() + length).hasRemaining()) {
      begin();
    }
    return length;
  }

  private void begin() {
    int type = header.get(0);
    size = header.getInt(3);
    payloadSeen = 0;
    if (size < 0 || !isFrameType(type)) {
      giveUp("a frame does not start as AMQP 0-9-1 frames do");
    } else if (kept() > payload.length) {
      payload = new byte[kept()];
    }
  }

  private int payload(ByteBuf bytes, int at, int length) {
    if (payloadSeen < kept()) {
      bytes.getBytes(at, payload, payloadSeen, Math.min(length, kept() - payloadSeen));
    }
    payloadSeen += length;
    return length;
  }

  private Decision offer() {
    try {
      return sink.frame(
          header.get(0), header.getChar(1), ByteBuffer.wrap(payload, 0, kept()), size);
    } catch (RuntimeException | StackOverflowError e) { // Header tables nest without limit.
      giveUp("a frame could not be decoded (" + e + ")");
      return Decision.PASS;
    }
  }

  private int kept() {
    return Math.min(size, MAX_KEPT_BYTES);
  }

  private void giveUp(String why) {
    unreadable = true;
    sink.unreadable(why);
  }
}
