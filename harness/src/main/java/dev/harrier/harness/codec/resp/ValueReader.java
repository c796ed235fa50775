package dev.harrier.harness.codec.resp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.codec.RequestText;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts one direction of a connection into values. Nesting is counted, so depth costs nothing. */
final class ValueReader {
  private static final int MOST_WORDS = 16;
  private static final int LONGEST_LINE = 64 << 10;
  private static final String TYPES = "+-:_,#($!=*~>%|";
  private static final Pattern INLINE_WORD = Pattern.compile("\"([^\"]*)\"|'([^']*)'|(\\S+)");

  private final boolean fromClient;
  private final StringBuilder line = new StringBuilder();
  private final StringBuilder bulk = new StringBuilder();
  private final List<String> words = new ArrayList<>();
  private RequestText text = new RequestText();
  private long wordCount;
  private char type;
  private long elementsLeft = 1;
  private long bulkBytesLeft;
  private boolean inBulk;

  ValueReader(boolean fromClient) {
    this.fromClient = fromClient;
  }

  /** Reads up to the last byte of the next value, or else all the bytes. */
  @Nullable Value read(ByteBuf bytes) {
    while (bytes.isReadable()) {
      if (bulkBytesLeft > 0) {
        readBulk(bytes);
      } else if (readLine(bytes)) {
        endLine();
        if (elementsLeft == 0) {
          return endValue();
        }
      }
    }
    return null;
  }

  private void readBulk(ByteBuf bytes) {
    int length = (int) Math.min(bulkBytesLeft, bytes.readableBytes());
    if (words.size() < MOST_WORDS) {
      int kept = Math.min(length, Labels.MOST_NAME - bulk.length());
      bulk.append(bytes.toString(bytes.readerIndex(), kept, ISO_8859_1));
    }
    if (fromClient) {
      text.read(bytes, length);
    } else {
      bytes.skipBytes(length);
    }
    bulkBytesLeft -= length;
  }

  private boolean readLine(ByteBuf bytes) {
    while (bytes.isReadable()) {
      char next = (char) bytes.readUnsignedByte();
      if (next == '\n') {
        return true;
      }
      if (line.isEmpty() && !mayStartLine(next)) {
        throw new IllegalArgumentException("not RESP: a line starts with byte " + (int) next);
      }
      if (line.length() < LONGEST_LINE) {
        line.append(next);
      }
    }
    return false;
  }

  private boolean mayStartLine(char first) {
    if (inBulk) {
      return first == '\r';
    }
    if (!fromClient) {
      return TYPES.indexOf(first) >= 0;
    }
    return type == 0
        ? Character.isWhitespace(first) || (first > ' ' && first <= '~')
        : first == '$';
  }

  private void endLine() {
    String content = line.toString().stripTrailing();
    line.setLength(0);
    if (inBulk) {
      if (!content.isEmpty()) {
        throw new IllegalArgumentException("not RESP: a string is longer than it says");
      }
      inBulk = false;
      endWord(bulk.toString());
      bulk.setLength(0);
      text.add("");
    } else if (fromClient && type == 0 && !content.startsWith("*")) {
      readInlineCommand(content);
    } else if (content.isEmpty()) {
      throw new IllegalArgumentException("not RESP: an empty line");
    } else {
      startElement(content.charAt(0), content.substring(1));
    }
  }

  private void readInlineCommand(String content) {
    INLINE_WORD
        .matcher(content)
        .results()
        .map(word -> word.group(word.start(1) >= 0 ? 1 : word.start(2) >= 0 ? 2 : 3))
        .forEach(this::endWord);
    text.add(content);
    elementsLeft = 0;
  }

  private void startElement(char kind, String rest) {
    if (type == 0 && elementsLeft == 1 && kind != '|') {
      type = kind;
      // Any words so far were those of an attribute.
      words.clear();
      wordCount = 0;
    }
    switch (kind) {
      case '$', '!', '=' -> {
        bulkBytesLeft = Integer.parseInt(rest);
        inBulk = bulkBytesLeft >= 0;
        if (!inBulk) {
          endWord("");
        }
      }
      case '*', '~', '>' -> elementsLeft += count(rest) - 1;
      case '%' -> elementsLeft += 2 * count(rest) - 1;
      // An attribute comes before the element that it describes, which is still to be read.
      case '|' -> elementsLeft += 2 * count(rest);
      default -> endWord(rest);
    }
  }

  private static long count(String digits) {
    return Math.max(0, Integer.parseInt(digits));
  }

  private void endWord(String word) {
    if (words.size() < MOST_WORDS) {
      words.add(word);
    }
    wordCount++;
    elementsLeft--;
  }

  private Value endValue() {
    Value value = new Value(type, List.copyOf(words), wordCount, fromClient ? text.toString() : "");
    words.clear();
    text = new RequestText();
    wordCount = 0;
    type = 0;
    elementsLeft = 1;
    return value;
  }
}
