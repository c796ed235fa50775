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

/** Takes one stream of output to its log, and never refuses any. One thread writes. */
public final class OutputLog {
  private static final int TAIL_BYTES = 16 * 1024;

  private final Path file;
  private final CappedFile log;
  private final @Nullable CappedFile verbatim;
  private final @Nullable Masker masker;
  private volatile boolean ended;
  private volatile byte[] tail = new byte[0];

  /**
   * Opens the files for appending.
   *
   * @param redaction null to hide nothing
   * @param copy a second file, in which nothing is hidden
   */
  public OutputLog(Path file, long limit, @Nullable Redaction redaction, @Nullable Path copy)
      throws IOException {
    this.file = file;
    log = new CappedFile(file, limit);
    verbatim = copy == null ? null : new CappedFile(copy, limit);
    masker = redaction == null ? null : redaction.masker();
  }

  /** Copies from the pipe, on a thread of its own, until every writer has gone. */
  void follow(Path pipe) throws IOException {
    InputStream in = new FileInputStream(pipe.toFile());
    Thread copier = new Thread(() -> pump(in), "harrier-log-" + file.getFileName());
    copier.setDaemon(true);
    copier.start();
  }

  private void pump(InputStream in) {
    byte[] buffer = new byte[64 * 1024];
    try (in) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        take(buffer, count, false);
      }
    } catch (IOException e) {
      cut(String.valueOf(e.getMessage()));
    } finally {
      end();
    }
  }

  public void append(byte[] bytes) {
    take(bytes, bytes.length, false);
  }

  /** Records that some of the stream never arrived. */
  public void cut(String why) {
    evidence().cut(why);
  }

  /** Writes what was kept back as the possible start of a secret, and closes the files. */
  public void end() {
    try (log;
        verbatim) {
      take(new byte[0], 0, true);
    } catch (IOException e) {
      cut(String.valueOf(e.getMessage()));
    } finally {
      ended = true;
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

  /** Waits until the stream has ended, or the time is up. */
  void awaitEnd(Duration limit) {
    Child.spinUntil(() -> ended, limit);
  }
}
