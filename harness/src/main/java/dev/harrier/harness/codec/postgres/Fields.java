package dev.harrier.harness.codec.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.harrier.harness.codec.RequestText;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.UUID;

/** Reads the fields of a client's message, whose end may have been cut off. */
final class Fields {
  private static final int UUID_BYTES = 16;
  private static final int ARRAY_HEADER_BYTES = 20;
  private static final String BINARY_COPY = "PGCOPY\n\377\r\n\0";

  private Fields() {}

  static String string(ByteBuf body) {
    int length = body.bytesBefore((byte) 0);
    String text =
        body.readCharSequence(length < 0 ? body.readableBytes() : length, ISO_8859_1).toString();
    body.skipBytes(length < 0 ? 0 : 1);
    return text;
  }

  /** Adds the parameters of a Bind message whose two names have been read. */
  static void addParameters(ByteBuf body, RequestText text) {
    ByteBuf formats = body.readSlice(body.readUnsignedShort() * Short.BYTES);
    int count = body.readUnsignedShort();
    for (int i = 0; i < count && body.isReadable(Integer.BYTES); i++) {
      // A single format stands for all the parameters.
      int format = Math.min(i * Short.BYTES, formats.readableBytes() - Short.BYTES);
      ByteBuf value = value(body);
      if (format >= 0 && formats.getShort(format) != 0) {
        addBinary(value, text);
      } else {
        text.add(value.toString(ISO_8859_1));
      }
    }
  }

  /** Adds the rows of a COPY, in its text or its binary format. */
  static void addRows(String rows, RequestText text) {
    if (!rows.startsWith(BINARY_COPY)) {
      text.add(rows);
      return;
    }
    ByteBuf bytes = Unpooled.wrappedBuffer(rows.getBytes(ISO_8859_1));
    bytes.skipBytes(BINARY_COPY.length() + Integer.BYTES); // The signature, and flags.
    value(bytes); // The header's extension.
    while (bytes.isReadable(Short.BYTES)) {
      for (int left = bytes.readShort(); left > 0 && bytes.isReadable(Integer.BYTES); left--) {
        addBinary(value(bytes), text);
      }
    }
  }

  private static ByteBuf value(ByteBuf body) {
    int length = Math.max(0, body.readInt());
    return body.readSlice(Math.min(length, body.readableBytes()));
  }

  /** A client need not declare types, so a value is spelt out as all that it could be. */
  private static void addBinary(ByteBuf value, RequestText text) {
    addScalar(value, text);
    boolean oneDimensionalArray = value.isReadable(ARRAY_HEADER_BYTES) && value.getInt(0) == 1;
    if (oneDimensionalArray) {
      value.skipBytes(ARRAY_HEADER_BYTES);
      while (value.isReadable(Integer.BYTES)) {
        addScalar(value(value), text);
      }
    }
  }

  private static void addScalar(ByteBuf value, RequestText text) {
    switch (value.readableBytes()) {
      case Integer.BYTES -> text.add(Integer.toString(value.getInt(0)));
      case Long.BYTES -> text.add(Long.toString(value.getLong(0)));
      case UUID_BYTES -> text.add(new UUID(value.getLong(0), value.getLong(Long.BYTES)).toString());
      default -> {}
    }
    text.add(value.toString(ISO_8859_1));
  }
}
