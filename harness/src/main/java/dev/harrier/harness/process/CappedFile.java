package dev.harrier.harness.process;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file that takes appends up to a limit, or until a write fails. One thread writes. */
public final class CappedFile implements Closeable {
  /** The usual limit of a log. */
  public static final long LOG_LIMIT_BYTES = 256L << 20;

  private final OutputStream out;
  private final long limit;
  private long room;
  private volatile @Nullable String cutBecause;

  public CappedFile(Path file, long limit) throws IOException {
    Files.createDirectories(file.toAbsolutePath().getParent());
    out = new FileOutputStream(file.toFile(), true);
    this.limit = limit;
    room = limit;
  }

  public void append(byte[] bytes, int count) {
    if (cutBecause != null) {
      return;
    }
    try {
      out.write(bytes, 0, (int) Math.min(room, count));
      room -= count;
      if (room < 0) {
        cut(String.format(Locale.ROOT, "it passed its limit of %,d bytes", limit));
      }
    } catch (IOException e) {
      cut(String.valueOf(e.getMessage()));
    }
  }

  void cut(String why) {
    cutBecause = why;
  }

  /** Why the file lacks some of what was appended, if it does. */
  Optional<String> cutBecause() {
    return Optional.ofNullable(cutBecause);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
