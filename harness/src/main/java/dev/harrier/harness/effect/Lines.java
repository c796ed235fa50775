package dev.harrier.harness.effect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Follows the lines of a file that may still be growing, in bounded memory. */
final class Lines {
  private static final int MAX_LINE_BYTES = 16 << 20;

  interface Handler {
    void line(String text, long number) throws UnreadableEffects;
  }

  private final Path file;
  private final ByteArrayOutputStream partial = new ByteArrayOutputStream();
  private long offset;
  private long number;

  Lines(Path file) {
    this.file = file;
  }

  /** Every line that is not blank, the last included even if it has no end. */
  static void readAll(Path file, Handler handler) throws UnreadableEffects {
    var lines = new Lines(file);
    lines.readNew(handler);
    lines.endLine(handler);
  }

  /** The lines that have been completed since the last call. */
  void readNew(Handler handler) throws UnreadableEffects {
    try (InputStream in = Files.newInputStream(file)) {
      long end = Files.size(file);
      in.skipNBytes(offset);
      byte[] chunk = new byte[1 << 16];
      for (int length; offset < end && (length = in.read(chunk)) > 0; ) {
        offset += length;
        split(chunk, length, handler);
      }
    } catch (IOException e) {
      throw new UnreadableEffects(file.toString(), e);
    }
  }

  private void split(byte[] chunk, int length, Handler handler) throws UnreadableEffects {
    int start = 0;
    for (int i = 0; i < length; i++) {
      if (chunk[i] == '\n') {
        partial.write(chunk, start, i - start);
        endLine(handler);
        start = i + 1;
      }
    }
    if (partial.size() > MAX_LINE_BYTES) {
      throw new UnreadableEffects(
          "line " + (number + 1) + " of " + file + " is over the limit of 16MiB.");
    }
    partial.write(chunk, start, length - start);
  }

  private void endLine(Handler handler) throws UnreadableEffects {
    // Each process that appends may begin with a byte order mark of its own.
    String text = partial.toString(UTF_8).replace("\uFEFF", "").stripTrailing();
    partial.reset();
    number++;
    if (!text.isEmpty()) {
      handler.line(text, number);
    }
  }
}
