package dev.harrier.harness.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A text to read, and the name by which errors refer to it. */
public record Source(String name, String text) {
  static final int MAX_BYTES = 1 << 20;

  public Source {
    text =
        (text.startsWith("\uFEFF") ? text.substring(1) : text)
            .replace("\r\n", "\n")
            .replace('\r', '\n');
  }

  public static Source of(String name, String text) {
    return new Source(name, text);
  }

  /** Reads a UTF-8 file of at most 1 MiB. */
  public static Source of(Path file) {
    return of(file, MAX_BYTES);
  }

  /** Reads a UTF-8 file, and refuses one that is longer than {@code maxBytes}. */
  public static Source of(Path file, int maxBytes) {
    if (Files.isDirectory(file)) {
      throw new InputException(file + ": this is a folder, and a file is needed.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(maxBytes + 1);
      if (bytes.length > maxBytes) {
        throw new InputException(
            file + ": the file is over the limit of " + new Size(maxBytes) + ".");
      }
      return new Source(
          file.toString(), UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (NoSuchFileException e) {
      throw new InputException(file + ": no such file.", e);
    } catch (CharacterCodingException e) {
      throw new InputException(file + ": the file is not UTF-8 text. Save it as UTF-8.", e);
    } catch (IOException e) {
      throw new InputException(file + ": cannot read the file: " + e, e);
    }
  }

  /** The place of a character of the text. */
  Position positionOf(int index) {
    int lineStart = text.lastIndexOf('\n', index - 1) + 1;
    int line = (int) text.chars().limit(lineStart).filter(c -> c == '\n').count();
    return new Position(this, line, text.codePointCount(lineStart, index));
  }
}
