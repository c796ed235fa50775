package dev.harrier.harness.ledger;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Appends to a ledger as the run goes. After a failed write it drops everything, the end marker
 * too, so that a ledger with a hole in it can never look complete.
 */
@SuppressWarnings("EnumOrdinal") // The format stores ordinals, and a fixture holds them fixed.
public final class LedgerWriter implements Recorder, AutoCloseable {
  private static final int FLUSH_BYTES = 64 << 10;
  private static final int MAX_NUMBERS_BYTES = 64;

  private final OutputStream out;
  private final LongSupplier clockMicros;
  private final int[] lastIds = new int[Tag.values().length];
  private byte[] block = new byte[FLUSH_BYTES + MAX_NUMBERS_BYTES];
  private int size = LedgerFormat.BLOCK_PREFIX_BYTES;
  private long lastMicros;
  private boolean closed;
  private @Nullable IOException failure;

  public LedgerWriter(OutputStream out, Header header, LongSupplier clockMicros)
      throws IOException {
    this.out = out;
    this.clockMicros = clockMicros;
    out.write(
        ByteBuffer.allocate(8).putInt(LedgerFormat.MAGIC).putInt(LedgerFormat.VERSION).array());
    append(json(header));
    flush();
  }

  /** Starts a ledger in a run folder; its clock starts now. */
  public static LedgerWriter create(Path runFolder, Header header) throws IOException {
    long origin = System.nanoTime();
    // Unlike a channel, this stream is not closed by an interrupt of the thread that writes.
    OutputStream file = new FileOutputStream(runFolder.resolve(Ledger.FILE_NAME).toFile());
    return new LedgerWriter(file, header, () -> (System.nanoTime() - origin) / 1000);
  }

  @Override
  public long nowMicros() {
    return clockMicros.getAsLong();
  }

  @Override
  public void event(Event event) {
    byte[] json = json(event);
    synchronized (this) {
      begin(Tag.EVENT, 0);
      number(json.length);
      append(json);
    }
  }

  @Override
  public synchronized void sent(int id, MessageKind kind, long scheduledMicros) {
    begin(Tag.SENT, kind.ordinal(), id);
    number(lastMicros - scheduledMicros);
  }

  @Override
  public synchronized void answered(int id, Answer answer) {
    begin(Tag.ANSWERED, answer.ordinal(), id);
  }

  @Override
  public synchronized void delivered(int id, int connection, boolean redelivered) {
    begin(Tag.DELIVERED, redelivered ? 1 : 0, id);
    number(connection);
  }

  @Override
  public synchronized void settled(int id, int connection, Settlement how, long deliveredMicros) {
    begin(Tag.SETTLED, how.ordinal(), id);
    number(connection);
    number(lastMicros - deliveredMicros);
  }

  @Override
  public synchronized void keyed(int id, int key, int route) {
    begin(Tag.KEYED, 0, id);
    number(key);
    number(route);
  }

  @Override
  public synchronized void effect(int id, int effect, long count) {
    begin(Tag.EFFECT, effect, id);
    number(count);
  }

  @Override
  public synchronized void exempt(int id, int effect) {
    begin(Tag.EXEMPT, effect, id);
  }

  @Override
  public synchronized void wrong(int id, int effect) {
    begin(Tag.WRONG, effect, id);
  }

  @Override
  public synchronized void found(int id, int queue, Place place) {
    begin(Tag.FOUND, place.ordinal(), id);
    number(queue);
  }

  /** Hands what is buffered to the operating system, where it outlives this process. */
  public synchronized void flush() {
    int length = size - LedgerFormat.BLOCK_PREFIX_BYTES;
    if (length > 0 && failure == null && !closed) {
      ByteBuffer.wrap(block)
          .putInt(length)
          .putInt(LedgerFormat.checksum(block, LedgerFormat.BLOCK_PREFIX_BYTES, length));
      try {
        out.write(block, 0, size);
      } catch (IOException e) {
        failure = e;
      }
    }
    size = LedgerFormat.BLOCK_PREFIX_BYTES;
  }

  public synchronized Optional<IOException> failure() {
    return Optional.ofNullable(failure);
  }

  /** Writes the end marker. Later entries are dropped. */
  @Override
  public synchronized void close() throws IOException {
    event(new Event.End());
    flush();
    closed = true;
    out.close();
  }

  private void begin(Tag tag, int small, int id) {
    begin(tag, small);
    number((long) id - lastIds[tag.ordinal()]);
    lastIds[tag.ordinal()] = id;
  }

  private void begin(Tag tag, int small) {
    if (size >= FLUSH_BYTES) {
      flush();
    }
    long now = Math.max(lastMicros, clockMicros.getAsLong());
    block[size++] = (byte) (small << 4 | tag.ordinal());
    number(now - lastMicros);
    lastMicros = now;
  }

  private void number(long value) {
    long rest = (value << 1) ^ (value >> 63);
    while ((rest & ~0x7FL) != 0) {
      block[size++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    block[size++] = (byte) rest;
  }

  private void append(byte[] bytes) {
    if (size + bytes.length > block.length) {
      block = Arrays.copyOf(block, size + bytes.length);
    }
    System.arraycopy(bytes, 0, block, size, bytes.length);
    size += bytes.length;
  }

  private static byte[] json(Object value) {
    try {
      return LedgerFormat.JSON.writeValueAsBytes(value);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("cannot store " + value, e);
    }
  }
}
