package dev.harrier.harness.codec.mysql;

import dev.harrier.harness.codec.mysql.PacketReader.Packet;
import io.netty.buffer.ByteBuf;
import java.util.OptionalInt;

/** Follows the packets of one command's reply, to find the last. */
final class Reply {
  static final int ERROR = 0xFF;

  private static final int OK = 0;
  private static final int SEND_FILE = 0xFB;
  private static final int EOF = 0xFE;
  private static final int PROGRESS_REPORT = 0xFFFF;
  private static final int IN_TRANSACTION = 1;
  private static final int MORE_RESULTS = 8;
  private static final int CURSOR_IS_OPEN = 0x40;

  /** What comes next. */
  enum Part {
    /** Any number of challenges, and then OK. */
    LOGIN,
    ONE_PACKET,
    /** OK, a call for a file, or the number of columns. */
    RESULT,
    COLUMNS,
    END_OF_COLUMNS,
    ROWS,
    STATEMENT_ID,
    /** The parameters and columns of a prepared statement. */
    DEFINITIONS,
    NOTHING
  }

  private final Capabilities capabilities;
  private Part next;
  private long packetsLeft;
  private OptionalInt status = OptionalInt.empty();
  private OptionalInt statementId = OptionalInt.empty();

  Reply(Part first, Capabilities capabilities) {
    this.next = first;
    this.capabilities = capabilities;
  }

  /** Returns whether the packet ends the reply. */
  boolean read(Packet packet) {
    ByteBuf body = packet.body();
    if (packet.type() == ERROR) {
      return body.getUnsignedShortLE(1) != PROGRESS_REPORT;
    }
    next =
        switch (next) {
          case LOGIN -> packet.type() == OK ? Part.NOTHING : Part.LOGIN;
          case ONE_PACKET, NOTHING -> Part.NOTHING;
          case RESULT -> result(packet);
          case COLUMNS -> --packetsLeft > 0 ? Part.COLUMNS : afterColumns();
          case END_OF_COLUMNS ->
              (readStatus(packet) & CURSOR_IS_OPEN) == 0 ? Part.ROWS : Part.NOTHING;
          // A row starts like an EOF only if its first value fills a whole part.
          case ROWS ->
              packet.type() == EOF && packet.length() < PacketReader.LONGEST_PART
                  ? endOfResult(packet)
                  : Part.ROWS;
          case STATEMENT_ID -> statement(body);
          case DEFINITIONS -> --packetsLeft > 0 ? Part.DEFINITIONS : Part.NOTHING;
        };
    return next == Part.NOTHING;
  }

  /** Whether this packet, if it is the next, asks the client to send a file. */
  boolean callsForFile(Packet packet) {
    return next == Part.RESULT && packet.type() == SEND_FILE;
  }

  /** An error does not say, and leaves most transactions open. */
  boolean leavesTransactionOpen(boolean wasOpen) {
    return status.isPresent() ? (status.getAsInt() & IN_TRANSACTION) != 0 : wasOpen;
  }

  /** The id that the server gave, if it prepared a statement. */
  OptionalInt statementId() {
    return statementId;
  }

  private Part result(Packet packet) {
    if (packet.type() == OK) {
      return endOfResult(packet);
    }
    if (callsForFile(packet)) {
      return Part.RESULT;
    }
    packetsLeft = PacketReader.readLength(packet.body());
    boolean omitted = capabilities.mayOmitColumns() && !packet.body().readBoolean();
    if (packet.body().isReadable()) {
      throw new IllegalArgumentException("a result does not start with its number of columns");
    }
    return omitted ? afterColumns() : Part.COLUMNS;
  }

  private Part afterColumns() {
    return capabilities.sendsEof() ? Part.END_OF_COLUMNS : Part.ROWS;
  }

  private Part endOfResult(Packet packet) {
    return (readStatus(packet) & MORE_RESULTS) == 0 ? Part.NOTHING : Part.RESULT;
  }

  private int readStatus(Packet packet) {
    ByteBuf body = packet.body().skipBytes(1);
    if (packet.type() == EOF && capabilities.sendsEof()) {
      body.skipBytes(2); // The number of warnings.
    } else if (packet.type() == EOF || packet.type() == OK) {
      PacketReader.readLength(body); // The number of rows.
      PacketReader.readLength(body); // The last generated key.
    } else {
      throw new IllegalArgumentException("a result's columns do not end with EOF");
    }
    status = OptionalInt.of(body.readUnsignedShortLE());
    return status.getAsInt();
  }

  private Part statement(ByteBuf body) {
    if (body.readByte() != OK) {
      throw new IllegalArgumentException("a prepared statement has no id");
    }
    statementId = OptionalInt.of(body.readIntLE());
    packetsLeft = packetsOf(body.readUnsignedShortLE()) + packetsOf(body.readUnsignedShortLE());
    return packetsLeft > 0 ? Part.DEFINITIONS : Part.NOTHING;
  }

  private long packetsOf(int definitions) {
    return definitions > 0 && capabilities.sendsEof() ? definitions + 1L : definitions;
  }
}
