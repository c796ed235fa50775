package dev.harrier.harness.codec.postgres;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import org.jspecify.annotations.Nullable;

/** Cuts one direction of a connection into messages, and keeps the start of each. */
final class MessageReader {
  /** The type given to a client's first messages, which have none on the wire. */
  static final char STARTUP = 0;

  private static final int LONGEST_STARTUP = 10_000;
  private static final int LONGEST = 1 << 30;

  /** The body is valid until the next read, and is not whole if it was longer than is kept. */
  record Message(char type, ByteBuf body, boolean whole) {}

  private final String types;
  private final int keptBytes;
  private final ByteBuf body = Unpooled.buffer();
  private int headerBytesRead;
  private char type;
  private int length;
  private int bodyBytesLeft;

  MessageReader(String types, int keptBytes) {
    this.types = types;
    this.keptBytes = keptBytes;
  }

  /** Reads up to the last byte of the next message, or else all the bytes. */
  @Nullable Message read(ByteBuf bytes, boolean startup) {
    while (headerBytesRead <= Integer.BYTES) {
      if (!bytes.isReadable()) {
        return null;
      }
      if (headerBytesRead++ == 0) {
        start(bytes, startup);
      } else {
        length = (length << Byte.SIZE) | bytes.readUnsignedByte();
        bodyBytesLeft = length - Integer.BYTES;
      }
    }
    if (length < Integer.BYTES || length > (startup ? LONGEST_STARTUP : LONGEST)) {
      throw new IllegalArgumentException("not PostgreSQL: a message of " + length + " bytes");
    }
    int arrived = Math.min(bodyBytesLeft, bytes.readableBytes());
    body.writeBytes(bytes.readSlice(arrived), Math.min(arrived, keptBytes - body.writerIndex()));
    bodyBytesLeft -= arrived;
    if (bodyBytesLeft > 0) {
      return null;
    }
    headerBytesRead = 0;
    return new Message(type, body, length - Integer.BYTES <= keptBytes);
  }

  private void start(ByteBuf bytes, boolean startup) {
    type = startup ? STARTUP : (char) bytes.readUnsignedByte();
    if (!startup && types.indexOf(type) < 0) {
      throw new IllegalArgumentException("not PostgreSQL: a message of type " + (int) type);
    }
    length = 0;
    body.clear();
  }
}
