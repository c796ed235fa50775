package dev.harrier.harness.ledger;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;

/** Writes a literal history, on a clock that moves only when told to. */
public final class Ledgers {
  public static final long EPOCH_MILLIS = 1_700_000_000_000L;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final LedgerWriter writer;
  private long micros;

  public Ledgers(boolean exactlyOnce, Map<String, Long> limits) {
    try {
      writer = new LedgerWriter(bytes, header(exactlyOnce, limits), () -> micros);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Header header(boolean exactlyOnce, Map<String, Long> limits) {
    return Header.synthetic(exactlyOnce, limits, EPOCH_MILLIS);
  }

  public LedgerWriter write() {
    return writer;
  }

  public Ledgers waitMillis(long millis) {
    return waitMicros(millis * 1000);
  }

  public Ledgers waitMicros(long time) {
    micros += time;
    return this;
  }

  public byte[] bytes() {
    writer.flush();
    return bytes.toByteArray();
  }

  /** Opens the bytes as a stored ledger, for the length of one call. */
  public static <T> T opened(byte[] stored, Function<Ledger, T> use) {
    try {
      Path folder = Files.createTempDirectory("ledger");
      Path file = Files.write(folder.resolve(Ledger.FILE_NAME), stored);
      try {
        return use.apply(Ledger.open(folder));
      } finally {
        Files.delete(file);
        Files.delete(folder);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
