package dev.harrier.harness.codec.mysql;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import org.jspecify.annotations.Nullable;

/** Gathers the packets of one direction, and keeps the start of each. */
final class PacketReader {
  /** A part of this length is followed by another of the same packet. */
  static final int LONGEST_PART = 0xFF_FFFF;

  private static final int HEADER_BYTES = 4;

  /**
   * @param sequence 0 for the packet that starts a command
   * @param length of the whole body, of which only the start may have been kept
   */
  record Packet(int sequence, long length, ByteBuf body) {
    /** The first byte, or -1 if there is none. */
    int type() {
      return length == 0 ? -1 : body.getUnsignedByte(0);
    }
  }

  private final int mostKept;
  private final ByteBuf header = Unpooled.buffer(HEADER_BYTES);
  private ByteBuf body = Unpooled.buffer(0);
  private int missing;
  private int sequence;
  private long length;

  PacketReader(int mostKept) {
    this.mostKept = mostKept;
  }

  /** Reads to the end of the next packet, or else reads all and returns null. */
  @Nullable Packet read(ByteBuf bytes) {
    while (bytes.isReadable()) {
      if (header.writerIndex() < HEADER_BYTES) {
        header.writeByte(bytes.readByte());
        if (header.writerIndex() < HEADER_BYTES) {
          continue;
        }
        missing = header.getUnsignedMediumLE(0);
        sequence = length == 0 ? header.getUnsignedByte(3) : sequence;
        length += missing;
      }
      int count = Math.min(missing, bytes.readableBytes());
      body.writeBytes(bytes, bytes.readerIndex(), Math.min(count, mostKept - body.writerIndex()));
      bytes.skipBytes(count);
      missing -= count;
      if (missing == 0) {
        boolean last = header.getUnsignedMediumLE(0) < LONGEST_PART;
        header.clear();
        if (last) {
          Packet packet = new Packet(sequence, length, body);
          body = Unpooled.buffer(0);
          length = 0;
          return packet;
        }
      }
    }
    return null;
  }

  /** Reads what the protocol calls a length-encoded integer. */
  static long readLength(ByteBuf bytes) {
    int first = bytes.readUnsignedByte();
    return switch (first) {
      case 0xFC -> bytes.readUnsignedShortLE();
      case 0xFD -> bytes.readUnsignedMediumLE();
      case 0xFE -> bytes.readLongLE();
      default -> first;
    };
  }
}
