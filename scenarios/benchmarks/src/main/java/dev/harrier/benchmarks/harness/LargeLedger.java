package dev.harrier.benchmarks.harness;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Ledger;
import dev.harrier.harness.ledger.LedgerWriter;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Settlement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;

/**
 * A ledger shaped as a busy run's: the steps of different messages interleave in bursts, on three
 * connections. One message is lost and one is applied twice.
 */
final class LargeLedger {
  private static final int LONGEST_BURST = 200;
  private static final int CONNECTIONS = 3;

  private final SplittableRandom random = new SplittableRandom(1);
  private long micros;

  private LargeLedger() {}

  /** Writes the run folder, and returns it. */
  static Path write(Path folder, int messages) throws IOException {
    Files.createDirectories(folder);
    new LargeLedger().fill(folder.resolve(Ledger.FILE_NAME), messages);
    return folder;
  }

  private void fill(Path file, int messages) throws IOException {
    try (LedgerWriter out =
        new LedgerWriter(
            Files.newOutputStream(file), Records.header(), () -> micros += random.nextInt(12))) {
      for (int connection = 1; connection <= CONNECTIONS; connection++) {
        out.event(new Event.Connected(connection, "consumer-" + connection));
      }
      out.event(new Event.LoadStarted());
      int sent = 0;
      int confirmed = 0;
      int delivered = 0;
      int acked = 0;
      while (acked < messages) {
        for (int end = burst(sent, Math.min(messages, acked + 5_000)); sent < end; sent++) {
          out.sent(sent, MessageKind.OK, micros - random.nextInt(100));
        }
        for (int end = burst(confirmed, sent); confirmed < end; confirmed++) {
          out.answered(confirmed, Answer.CONFIRMED);
        }
        for (int end = burst(delivered, confirmed); delivered < end; delivered++) {
          out.delivered(delivered, 1 + delivered % CONNECTIONS, false);
        }
        for (int end = burst(acked, delivered); acked < end; acked++) {
          out.settled(
              acked, 1 + acked % CONNECTIONS, Settlement.ACKED, micros - random.nextInt(2_000));
        }
      }
      for (int id = 0; id < messages; id++) {
        if (id != messages / 2) {
          out.effect(id, 1);
        }
      }
      out.effect(messages / 3, 1);
      Records.end(out);
    }
  }

  private int burst(int from, int limit) {
    return Math.min(limit, from + 1 + random.nextInt(LONGEST_BURST));
  }
}
