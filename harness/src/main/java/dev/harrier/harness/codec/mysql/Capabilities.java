package dev.harrier.harness.codec.mysql;

import io.netty.buffer.ByteBuf;

/** The features that one end offers, or that both have. MariaDB's own are the upper 32 bits. */
record Capabilities(long flags) {
  private static final int PROTOCOL_VERSION = 10;

  private static final long NOT_MARIADB = 1;
  private static final long COMPRESSION = (1L << 5) | (1L << 26);
  private static final long PROTOCOL_41 = 1L << 9;
  private static final long TLS = 1L << 11;
  private static final long DEPRECATE_EOF = 1L << 24;
  private static final long CACHE_METADATA = 1L << 36;

  /** Optional metadata and query attributes, which MariaDB never offers. */
  private static final long MYSQL_8_FORMATS = (1L << 25) | (1L << 27);

  static Capabilities ofGreeting(ByteBuf body) {
    if (body.readByte() != PROTOCOL_VERSION) {
      throw new IllegalArgumentException("not version 10 of MySQL's protocol");
    }
    // The server's version, the connection's id and the first part of the challenge.
    body.skipBytes(body.bytesBefore((byte) 0) + 1).skipBytes(13);
    long low = body.readUnsignedShortLE();
    long high = body.skipBytes(3).readUnsignedShortLE();
    return withExtensions((high << Short.SIZE) | low, body.skipBytes(7));
  }

  /** What both ends have, given the client's answer to the greeting. Throws if it is unreadable. */
  Capabilities agreedIn(ByteBuf login) {
    long asked = withExtensions(login.readUnsignedIntLE(), login.skipBytes(24)).flags();
    Capabilities agreed = new Capabilities(flags & asked);
    if ((asked & TLS) != 0) {
      throw new IllegalStateException("the connection is encrypted");
    }
    if (agreed.has(COMPRESSION)) {
      throw new IllegalStateException("the connection is compressed");
    }
    if (!agreed.has(PROTOCOL_41) || agreed.has(MYSQL_8_FORMATS)) {
      throw new IllegalStateException("the connection uses formats that MariaDB's clients do not");
    }
    return agreed;
  }

  private static Capabilities withExtensions(long flags, ByteBuf next) {
    long extensions = (flags & NOT_MARIADB) == 0 ? next.readUnsignedIntLE() : 0;
    return new Capabilities((extensions << Integer.SIZE) | flags);
  }

  /** Whether a list of columns ends with an EOF packet, and so does a list of rows. */
  boolean sendsEof() {
    return !has(DEPRECATE_EOF);
  }

  /** Whether a result says if its columns follow, which the client may know already. */
  boolean mayOmitColumns() {
    return has(CACHE_METADATA);
  }

  private boolean has(long anyOf) {
    return (flags & anyOf) != 0;
  }
}
