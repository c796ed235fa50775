package dev.harrier.harness.ledger;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A stored ledger, which can be replayed any number of times in constant memory. */
public record Ledger(Path file, Header header) {
  public static final String FILE_NAME = "ledger.bin";

  /** Opens the ledger of a run folder, or throws {@link LedgerException}. */
  public static Ledger open(Path runFolder) {
    Path file = runFolder.resolve(FILE_NAME);
    if (!Files.isRegularFile(file)) {
      throw new LedgerException(
          runFolder + " has no " + FILE_NAME + ". Name one run's folder, such as OUT/baseline.",
          null);
    }
    try (DataInputStream in = start(file)) {
      byte[] block = nextBlock(in);
      if (block == null) {
        throw new LedgerException(file + " is damaged: its header cannot be read.", null);
      }
      return new Ledger(file, LedgerFormat.JSON.readValue(block, Header.class));
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  /** Visits every entry before the first block that is cut off or damaged. */
  public void replay(Visitor visitor) {
    try (DataInputStream in = start(file)) {
      nextBlock(in);
      BlockDecoder decoder = new BlockDecoder(visitor);
      for (byte[] block = nextBlock(in); block != null; block = nextBlock(in)) {
        decoder.decode(block);
      }
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  private static DataInputStream start(Path file) throws IOException {
    DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)));
    ByteBuffer start = ByteBuffer.wrap(Arrays.copyOf(in.readNBytes(8), 8));
    boolean ledger = start.getInt() == LedgerFormat.MAGIC;
    int version = start.getInt();
    if (ledger && version >= 1 && version <= LedgerFormat.VERSION) {
      return in;
    }
    in.close();
    throw new LedgerException(
        ledger && version > LedgerFormat.VERSION
            ? file + " has format " + version + ", which needs a newer Harrier."
            : file + " is not a Harrier ledger.",
        null);
  }

  private static byte @Nullable [] nextBlock(DataInputStream in) throws IOException {
    try {
      int length = in.readInt();
      int checksum = in.readInt();
      if (length <= 0 || length > LedgerFormat.MAX_BLOCK_BYTES) {
        return null;
      }
      byte[] block = new byte[length];
      in.readFully(block);
      return LedgerFormat.checksum(block, 0, length) == checksum ? block : null;
    } catch (EOFException end) {
      return null;
    }
  }

  private static LedgerException unreadable(Path file, IOException cause) {
    return new LedgerException("Cannot read " + file + ": " + cause.getMessage(), cause);
  }
}
