package dev.harrier.harness.codec.mongodb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.harrier.harness.codec.RequestText;
import io.netty.buffer.ByteBuf;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.bson.BsonType;

/**
 * What the codec needs to know of an OP_MSG request. The driver's own BSON reader would refuse a
 * value that is cut short, and only the start of a huge request is kept.
 */
final class Command {
  private static final int BODY = 0;
  private static final int DOCUMENT_SEQUENCE = 1;
  private static final int UUID_BYTES = 16;

  /** What drivers add to any command. None of it is the service's data. */
  private static final Set<String> ENVELOPE =
      Set.of("lsid", "txnNumber", "autocommit", "$clusterTime", "$db", "maxTimeMS");

  private final RequestText text = new RequestText();
  private final Map<String, String> envelope = new HashMap<>();
  private String name = "";
  private String collection = "";

  Command(ByteBuf sections) {
    try {
      while (sections.isReadable()) {
        switch (sections.readByte()) {
          case BODY -> readDocument(sections, true);
          case DOCUMENT_SEQUENCE -> readSequence(sections);
          default -> throw new IllegalArgumentException("unknown kind of section");
        }
      }
    } catch (IndexOutOfBoundsException cutShort) {
      // What came before the cut has been read.
    }
  }

  /** Such as {@code insert}. Empty if the body lies beyond the part that was kept. */
  String name() {
    return name;
  }

  /** Empty for a command that takes none. */
  String collection() {
    return collection;
  }

  /** Its keys and values, with numbers and UUIDs spelt out. */
  String text() {
    return text.toString();
  }

  /** Equal for the commands of one transaction, and empty outside any. */
  String transaction() {
    // A retryable write has a session and a number too.
    return envelope.containsKey("autocommit")
        ? envelope.get("lsid") + "/" + envelope.get("txnNumber")
        : "";
  }

  private void readSequence(ByteBuf bytes) {
    int end = bytes.readerIndex() + bytes.readIntLE();
    readKey(bytes);
    while (bytes.readerIndex() < end) {
      readDocument(bytes, false);
    }
  }

  /** Nested documents lie in line, so a counter follows them without recursion. */
  private void readDocument(ByteBuf bytes, boolean body) {
    bytes.skipBytes(Integer.BYTES);
    String field = "";
    for (int depth = 1; depth > 0; ) {
      BsonType type = BsonType.findByValue(bytes.readByte());
      if (type == null) {
        throw new IllegalArgumentException("unknown BSON type");
      }
      if (type == BsonType.END_OF_DOCUMENT) {
        depth--;
        continue;
      }
      String key = readKey(bytes);
      String value = readValue(type, bytes);
      if (body && depth == 1) {
        field = key;
        if (name.isEmpty()) {
          name = key;
          collection = type == BsonType.STRING ? value : "";
        }
      }
      if (ENVELOPE.contains(field)) {
        envelope.putIfAbsent(field, "");
        if (!value.isEmpty()) {
          envelope.put(field, value);
        }
      } else {
        text.add(key).add(value);
      }
      depth += type.isContainer() ? 1 : 0;
    }
  }

  private static String readValue(BsonType type, ByteBuf bytes) {
    return switch (type) {
      case STRING, SYMBOL, JAVASCRIPT -> readText(bytes, bytes.readIntLE()).replace("\0", "");
      case INT32 -> String.valueOf(bytes.readIntLE());
      case INT64 -> String.valueOf(bytes.readLongLE());
      case DOUBLE -> spellNumber(bytes.readDoubleLE());
      case BINARY -> readBinary(bytes);
      case REGULAR_EXPRESSION -> readKey(bytes) + " " + readKey(bytes);
      case NULL, UNDEFINED, MIN_KEY, MAX_KEY, END_OF_DOCUMENT -> "";
      case BOOLEAN -> skip(bytes, 1);
      case DOCUMENT, ARRAY -> skip(bytes, Integer.BYTES);
      case DATE_TIME, TIMESTAMP -> skip(bytes, Long.BYTES);
      case OBJECT_ID -> skip(bytes, 12);
      case DECIMAL128 -> skip(bytes, 16);
      case DB_POINTER -> skip(bytes, bytes.readIntLE() + 12);
      case JAVASCRIPT_WITH_SCOPE -> skip(bytes, bytes.readIntLE() - Integer.BYTES);
    };
  }

  /** JavaScript has no other numbers, so a whole one may be an id. */
  private static String spellNumber(double number) {
    return number % 1 == 0 ? String.valueOf((long) number) : "";
  }

  private static String readBinary(ByteBuf bytes) {
    int length = bytes.readIntLE();
    bytes.skipBytes(1); // The subtype.
    return length == UUID_BYTES
        ? new UUID(bytes.readLong(), bytes.readLong()).toString()
        : readText(bytes, length);
  }

  private static String readKey(ByteBuf bytes) {
    int length = bytes.bytesBefore((byte) 0);
    String key = readText(bytes, length < 0 ? bytes.readableBytes() : length);
    bytes.skipBytes(1);
    return key;
  }

  private static String readText(ByteBuf bytes, int length) {
    return bytes.readCharSequence(Math.min(length, bytes.readableBytes()), ISO_8859_1).toString();
  }

  private static String skip(ByteBuf bytes, int length) {
    bytes.skipBytes(length);
    return "";
  }
}
