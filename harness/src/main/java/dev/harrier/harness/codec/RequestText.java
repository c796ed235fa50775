package dev.harrier.harness.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBuf;

/** Gathers a request's text, one character for each byte, and drops what is over the limit. */
public final class RequestText {
  private final StringBuilder text = new StringBuilder();

  /** Adds a value, and a space that keeps its digits apart from those of the next. */
  public RequestText add(CharSequence value) {
    text.append(value, 0, Math.min(value.length(), room()));
    if (room() > 0) {
      text.append(' ');
    }
    return this;
  }

  /** Reads the next part of a value that comes in parts. */
  public void read(ByteBuf bytes, int length) {
    text.append(bytes.toString(bytes.readerIndex(), Math.min(length, room()), ISO_8859_1));
    bytes.skipBytes(length);
  }

  private int room() {
    return Request.MOST_TEXT - text.length();
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
