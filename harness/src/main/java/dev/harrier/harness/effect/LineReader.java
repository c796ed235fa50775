package dev.harrier.harness.effect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Follows the lines of a file that may still be growing, in bounded memory. */
final class LineReader {
  private static final int MAX_LINE_BYTES = 16 << 20;

  interface Handler {
    void line(String text, long number) throws UnreadableEffects;
  }

  private final Path file;

  /** Where the first line starts that has not been handed on. Its bytes are read anew each time. */
  private long offset;

  private long number = 1;
  private @Nullable UnreadableEffects lineTooLong;

  LineReader(Path file) {
    this.file = file;
  }

  /** Every line that is not blank, the last included even if it has no end. */
  static void readAll(Path file, Handler handler) throws UnreadableEffects {
    var lines = new LineReader(file);
    var line = new ByteArrayOutputStream();
    lines.read(line, handler);
    handOn(line, lines.number, handler);
  }

  /** The lines that have been completed since the last call. */
  void readNew(Handler handler) throws UnreadableEffects {
    read(new ByteArrayOutputStream(), handler);
  }

  private void read(ByteArrayOutputStream line, Handler handler) throws UnreadableEffects {
    try (InputStream in = Files.newInputStream(file)) {
      long end = Files.size(file);
      in.skipNBytes(offset);
      byte[] chunk = new byte[1 << 16];
      for (int length;
          lineTooLong == null && offset + line.size() < end && (length = in.read(chunk)) > 0; ) {
        split(chunk, length, line, handler);
      }
    } catch (IOException e) {
      throw new UnreadableEffects(file.toString(), e);
    }
    if (lineTooLong != null) {
      throw lineTooLong;
    }
  }

  private void split(byte[] chunk, int length, ByteArrayOutputStream line, Handler handler)
      throws UnreadableEffects {
    int start = 0;
    for (int i = 0; i < length; i++) {
      if (chunk[i] == '\n' || chunk[i] == '\r') {
        line.write(chunk, start, i - start);
        offset += line.size() + 1;
        start = i + 1;
        handOn(line, chunk[i] == '\n' ? number++ : number, handler);
      }
    }
    if (line.size() + length - start > MAX_LINE_BYTES) {
      lineTooLong =
          new UnreadableEffects("line " + number + " of " + file + " is over the limit of 16MiB.");
    } else {
      line.write(chunk, start, length - start);
    }
  }

  private static void handOn(ByteArrayOutputStream line, long number, Handler handler)
      throws UnreadableEffects {
    // Each process that appends may begin with a byte order mark of its own.
    String text = line.toString(UTF_8).replace("\uFEFF", "").stripTrailing();
    line.reset();
    if (!text.isEmpty()) {
      handler.line(text, number);
    }
  }
}
