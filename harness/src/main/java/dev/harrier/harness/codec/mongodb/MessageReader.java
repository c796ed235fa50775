package dev.harrier.harness.codec.mongodb;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import org.jspecify.annotations.Nullable;

/** Gathers the messages of one direction, and keeps the start of each. */
final class MessageReader {
  private static final int OP_REPLY = 1;
  private static final int OP_QUERY = 2004;
  private static final int OP_MSG = 2013;
  private static final int MORE_TO_COME = 2;
  private static final int CHECKSUM_PRESENT = 1;
  private static final int RESPONSE_TO_AT = 8;
  private static final int OPCODE_AT = 12;
  private static final int LONGEST = 48_000_000;

  /** The standard header, and the flags with which every kind of message goes on. */
  private static final int HEADER_BYTES = 20;

  /**
   * @param legacy whether it is an OP_QUERY or its reply, which servers take only for a handshake
   * @param moreToCome on a request, that it wants no reply; on a reply, that another follows
   *     unasked
   * @param sections of which only the start may have been kept
   */
  record Message(int id, int responseTo, boolean legacy, boolean moreToCome, ByteBuf sections) {}

  private final boolean fromClient;
  private final int mostKept;
  private final ByteBuf header = Unpooled.buffer(HEADER_BYTES);
  private ByteBuf sections = Unpooled.buffer(0);
  private int missing;

  MessageReader(boolean fromClient, int mostKept) {
    this.fromClient = fromClient;
    this.mostKept = mostKept;
  }

  /** Reads to the end of the next message, or else reads all and returns null. */
  @Nullable Message read(ByteBuf bytes) {
    while (header.writerIndex() < HEADER_BYTES) {
      if (!bytes.isReadable()) {
        return null;
      }
      addToHeader(bytes.readByte());
    }
    int count = Math.min(missing, bytes.readableBytes());
    int kept = Math.min(count, mostKept - sections.writerIndex());
    sections.writeBytes(bytes, bytes.readerIndex(), kept);
    bytes.skipBytes(count);
    missing -= count;
    return missing > 0 ? null : finish();
  }

  private void addToHeader(byte next) {
    int at = header.writerIndex();
    header.writeByte(next);
    // A TLS greeting starts with a possible length, and is told from a request here.
    if (fromClient && at >= RESPONSE_TO_AT && at < OPCODE_AT && next != 0) {
      throw new IllegalArgumentException("a request responds to another message");
    }
    if (header.writerIndex() < HEADER_BYTES) {
      return;
    }
    int length = header.getIntLE(0);
    if (length <= HEADER_BYTES || length > LONGEST) {
      throw new IllegalArgumentException("a message of " + length + " bytes");
    }
    // Harrier's server agrees to no compressor, so no driver sends it an OP_COMPRESSED.
    int opcode = header.getIntLE(OPCODE_AT);
    if (opcode != OP_MSG && opcode != (fromClient ? OP_QUERY : OP_REPLY)) {
      throw new IllegalArgumentException("unknown opcode " + opcode);
    }
    missing = length - HEADER_BYTES;
  }

  private Message finish() {
    boolean legacy = header.getIntLE(OPCODE_AT) != OP_MSG;
    int flags = legacy ? 0 : header.getIntLE(HEADER_BYTES - Integer.BYTES);
    int checksum = (flags & CHECKSUM_PRESENT) == 0 ? 0 : Integer.BYTES;
    int length = Math.min(sections.writerIndex(), header.getIntLE(0) - HEADER_BYTES - checksum);
    Message message =
        new Message(
            header.getIntLE(Integer.BYTES),
            header.getIntLE(RESPONSE_TO_AT),
            legacy,
            (flags & MORE_TO_COME) != 0,
            sections.slice(0, length));
    header.clear();
    sections = Unpooled.buffer(0);
    return message;
  }
}
