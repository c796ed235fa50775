package dev.harrier.harness.wire.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** The AMQP 0-9-1 methods that the relay reads, each as its class id and method id in one int. */
final class Method {
  static final int START = 10 << 16 | 10;
  static final int START_OK = 10 << 16 | 11;
  static final int TUNE_OK = 10 << 16 | 31;
  static final int OPEN = 10 << 16 | 40;
  static final int CONNECTION_CLOSE = 10 << 16 | 50;
  static final int CHANNEL_CLOSE = 20 << 16 | 40;
  static final int CHANNEL_CLOSE_OK = 20 << 16 | 41;
  static final int QUEUE_DECLARE = 50 << 16 | 10;
  static final int QOS = 60 << 16 | 10;
  static final int CONSUME = 60 << 16 | 20;
  static final int CONSUME_OK = 60 << 16 | 21;
  static final int CANCEL = 60 << 16 | 30;
  static final int PUBLISH = 60 << 16 | 40;
  static final int DELIVER = 60 << 16 | 60;
  static final int GET = 60 << 16 | 70;
  static final int GET_OK = 60 << 16 | 71;
  static final int GET_EMPTY = 60 << 16 | 72;
  static final int ACK = 60 << 16 | 80;
  static final int REJECT = 60 << 16 | 90;
  static final int RECOVER = 60 << 16 | 110;
  static final int NACK = 60 << 16 | 120;
  static final int CONFIRM_SELECT = 85 << 16 | 10;
  static final int TX_SELECT = 90 << 16 | 10;
  static final int TX_COMMIT = 90 << 16 | 20;
  static final int TX_COMMIT_OK = 90 << 16 | 21;
  static final int TX_ROLLBACK = 90 << 16 | 30;

  private Method() {}

  static String shortText(ByteBuffer arguments) {
    byte[] text = new byte[arguments.get() & 0xFF];
    arguments.get(text);
    return new String(text, UTF_8);
  }
}
