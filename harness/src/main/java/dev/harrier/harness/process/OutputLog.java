package dev.harrier.harness.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies a child's output to its log, and always keeps reading. */
final class OutputLog {
  private static final int TAIL_BYTES = 16 * 1024;

  private final Path file;
  private final CappedFile log;
  private final @Nullable CappedFile verbatim;
  private final @Nullable Masker masker;
  private final Thread copier;
  private volatile byte[] tail = new byte[0];

  /**
   * Starts copying from the pipe.
   *
   * @param redaction null to hide nothing
   * @param copy a second file, in which nothing is hidden
   */
  OutputLog(Path pipe, Path file, long limit, @Nullable Redaction redaction, @Nullable Path copy)
      throws IOException {
    this.file = file;
    log = new CappedFile(file, limit);
    verbatim = copy == null ? null : new CappedFile(copy, limit);
    masker = redaction == null ? null : redaction.masker();
    InputStream in = new FileInputStream(pipe.toFile());
    copier = new Thread(() -> pump(in), "harrier-log-" + file.getFileName());
    copier.setDaemon(true);
    copier.start();
  }

  private void pump(InputStream in) {
    byte[] buffer = new byte[64 * 1024];
    try (in;
        log;
        verbatim) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        take(buffer, count, false);
      }
      take(buffer, 0, true);
    } catch (IOException e) {
      evidence().cut(String.valueOf(e.getMessage()));
    }
  }

  private void take(byte[] buffer, int count, boolean last) {
    if (verbatim != null) {
      verbatim.append(buffer, count);
    }
    byte[] shown = masker == null ? Arrays.copyOf(buffer, count) : masker.next(buffer, count, last);
    log.append(shown, shown.length);
    remember(shown);
  }

  private void remember(byte[] shown) {
    byte[] before = tail;
    int fresh = Math.min(shown.length, TAIL_BYTES);
    int old = Math.min(before.length, TAIL_BYTES - fresh);
    byte[] next = Arrays.copyOfRange(before, before.length - old, before.length + fresh);
    System.arraycopy(shown, shown.length - fresh, next, old, fresh);
    tail = next;
  }

  Path file() {
    return file;
  }

  Optional<String> cutBecause() {
    return evidence().cutBecause();
  }

  private CappedFile evidence() {
    return verbatim == null ? log : verbatim;
  }

  Stream<String> tail() {
    return new String(tail, UTF_8).lines();
  }

  /** Waits until every writer has gone and all is copied, or the time is up. */
  void awaitEnd(Duration limit) {
    Child.spinUntil(() -> !copier.isAlive(), limit);
  }
}
