package dev.harrier.harness.codec.mysql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.harrier.harness.codec.RequestText;
import io.netty.buffer.ByteBuf;
import java.util.BitSet;
import java.util.UUID;
import java.util.function.Consumer;

/** A prepared statement, which spells out the binary values that it is run with. */
final class Prepared {
  private static final int MOST_SQL = 16 << 10;
  private static final int BULK_SENDS_TYPES = 128;
  private static final int UUID_BYTES = 16;

  private final Sql sql;
  private final String text;

  /** The client sends them when they change. Each has a type, and flags in its upper byte. */
  private short[] types = {};

  /** Values sent ahead of the next run, which then leaves them out. */
  private final BitSet sentAhead = new BitSet();

  private RequestText valuesAhead = new RequestText();

  Prepared(Sql sql, String text) {
    this.sql = sql;
    this.text = text.substring(0, Math.min(text.length(), MOST_SQL));
  }

  String label() {
    return sql.label();
  }

  /** Each of these three takes its command's body from after the statement's id. */
  void sendAhead(ByteBuf body) {
    sentAhead.set(body.readUnsignedShortLE());
    valuesAhead.read(body, body.readableBytes());
  }

  String execute(ByteBuf body) {
    return spell(
        values -> {
          ByteBuf bitmap = body.skipBytes(5).readSlice((sql.parameters() + 7) / Byte.SIZE);
          BitSet nulls = BitSet.valueOf(bitmap.nioBuffer());
          if (sql.parameters() > 0 && body.readBoolean()) {
            readTypes(body);
          }
          for (int i = 0; i < types.length; i++) {
            if (!nulls.get(i) && !sentAhead.get(i)) {
              values.add(readValue(types[i], body));
            }
          }
        },
        body);
  }

  /** In MariaDB's bulk form, a byte before each value says whether there is one. */
  String executeBulk(ByteBuf body) {
    return spell(
        values -> {
          if ((body.readShortLE() & BULK_SENDS_TYPES) != 0) {
            readTypes(body);
          }
          for (int i = 0; types.length > 0 && body.isReadable(); i = (i + 1) % types.length) {
            if (body.readByte() == 0) {
              values.add(readValue(types[i], body));
            }
          }
        },
        body);
  }

  private String spell(Consumer<RequestText> reader, ByteBuf body) {
    RequestText values = new RequestText().add(text).add(valuesAhead.toString());
    try {
      reader.accept(values);
    } catch (IndexOutOfBoundsException cutShort) {
      // Only the start of a huge request is kept.
    }
    values.read(body, body.readableBytes());
    sentAhead.clear();
    valuesAhead = new RequestText();
    return values.toString();
  }

  private void readTypes(ByteBuf body) {
    ByteBuf sent = body.readSlice(sql.parameters() * Short.BYTES);
    types = new short[sql.parameters()];
    for (int i = 0; i < types.length; i++) {
      types[i] = sent.readShortLE();
    }
  }

  /** The cases are TINY; SHORT and YEAR; LONG and INT24; FLOAT; DOUBLE; NULL; and LONGLONG. */
  private static String readValue(short type, ByteBuf body) {
    boolean unsigned = type < 0;
    return switch (type & 0xFF) {
      case 1 -> String.valueOf(body.readByte());
      case 2, 13 -> String.valueOf(unsigned ? body.readUnsignedShortLE() : body.readShortLE());
      case 3, 9 -> String.valueOf(unsigned ? body.readUnsignedIntLE() : body.readIntLE());
      case 4 -> spellNumber(body.readFloatLE());
      case 5 -> spellNumber(body.readDoubleLE());
      case 6 -> "";
      case 8 -> String.valueOf(body.readLongLE());
      default -> readBytes(body);
    };
  }

  /** JavaScript's clients send every number as a double, ids included. */
  private static String spellNumber(double number) {
    return number % 1 == 0 ? String.valueOf((long) number) : String.valueOf(number);
  }

  private static String readBytes(ByteBuf body) {
    int length = (int) Math.min(PacketReader.readLength(body), body.readableBytes());
    ByteBuf value = body.readSlice(Math.max(0, length));
    String text = value.toString(ISO_8859_1);
    return length == UUID_BYTES ? text + " " + new UUID(value.readLong(), value.readLong()) : text;
  }
}
