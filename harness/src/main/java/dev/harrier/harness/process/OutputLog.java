package dev.harrier.harness.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Copies a child's output to a file, up to a limit, and always keeps reading. */
final class OutputLog {
  private static final int TAIL_BYTES = 16 * 1024;

  private final Path file;
  private final Thread copier;
  private final AtomicLong dropped = new AtomicLong();
  private volatile byte[] tail = new byte[0];

  private OutputLog(InputStream in, OutputStream out, Path file, long limit) {
    this.file = file;
    copier = new Thread(() -> pump(in, out, limit), "harrier-log-" + file.getFileName());
    copier.setDaemon(true);
  }

  static OutputLog copy(Path pipe, Path file, long limit) throws IOException {
    Files.createDirectories(file.toAbsolutePath().getParent());
    OutputStream out = new FileOutputStream(file.toFile(), true);
    OutputLog log = new OutputLog(new FileInputStream(pipe.toFile()), out, file, limit);
    log.copier.start();
    return log;
  }

  private void pump(InputStream in, OutputStream out, long limit) {
    byte[] buffer = new byte[64 * 1024];
    long room = limit;
    try (in;
        out) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        int kept = (int) Math.min(room, count);
        try {
          out.write(buffer, 0, kept);
          room -= kept;
        } catch (IOException diskFull) {
          kept = 0;
          room = 0;
        }
        dropped.addAndGet(count - kept);
        remember(buffer, count);
      }
    } catch (IOException e) {
      // How much is missing is unknown, but the log must not pass for complete.
      dropped.incrementAndGet();
    }
  }

  private void remember(byte[] buffer, int count) {
    byte[] before = tail;
    int fresh = Math.min(count, TAIL_BYTES);
    int old = Math.min(before.length, TAIL_BYTES - fresh);
    byte[] next = Arrays.copyOfRange(before, before.length - old, before.length + fresh);
    System.arraycopy(buffer, count - fresh, next, old, fresh);
    tail = next;
  }

  Path file() {
    return file;
  }

  long droppedBytes() {
    return dropped.get();
  }

  String tail(int lines) {
    List<String> all = new String(tail, UTF_8).lines().toList();
    return String.join("\n", all.subList(Math.max(0, all.size() - lines), all.size()));
  }

  /** Waits until every writer has gone and all is copied, or the time is up. */
  void awaitEnd(Duration limit) {
    Child.spinUntil(() -> !copier.isAlive(), limit);
  }
}
