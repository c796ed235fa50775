package dev.harrier.harness.codec.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.harrier.harness.codec.Conversation;
import java.nio.ByteBuffer;

/** PostgreSQL's messages, one character for each byte. */
final class Messages {
  static final String SSL_REQUEST = int32(8) + int32(80_877_103);
  static final String STARTUP = int32(16) + int32(3 << 16) + "user\0u\0\0";
  static final String SYNC = message('S', "");
  static final String FLUSH = message('H', "");
  static final String EXECUTE = execute("");
  static final String BOUND = message('1', "") + message('2', "");
  static final String ROW = message('D', "\0\1" + int32(1) + "x");
  static final String COMPLETE = message('C', "TAG\0");
  static final String ERROR = message('E', "SERROR\0\0");
  static final String IDLE = message('Z', "I");
  static final String OPEN = message('Z', "T");

  private Messages() {}

  static Conversation loggedIn(String title) {
    return new Conversation(title).client(STARTUP).server(message('R', int32(0)) + IDLE);
  }

  static String int32(int value) {
    return new String(ByteBuffer.allocate(4).putInt(value).array(), ISO_8859_1);
  }

  static String message(char type, String body) {
    return type + int32(body.length() + 4) + body;
  }

  static String query(String sql) {
    return message('Q', sql + "\0");
  }

  static String parse(String name, String sql) {
    return message('P', name + "\0" + sql + "\0\0\0");
  }

  static String bind(String portal, String statement, String... binaryValues) {
    StringBuilder body = new StringBuilder(portal + "\0" + statement + "\0\0\1\0\1\0");
    body.append((char) binaryValues.length);
    for (String value : binaryValues) {
      body.append(int32(value.length())).append(value);
    }
    return message('B', body + "\0\0");
  }

  static String execute(String portal) {
    return message('E', portal + "\0" + int32(0));
  }

  /** Parse, Bind and Execute, all unnamed. */
  static String run(String sql, String... binaryValues) {
    return parse("", sql) + bind("", "", binaryValues) + EXECUTE;
  }
}
