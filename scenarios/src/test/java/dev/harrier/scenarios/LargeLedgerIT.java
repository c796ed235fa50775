package dev.harrier.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Header;
import dev.harrier.harness.ledger.Ledger;
import dev.harrier.harness.ledger.LedgerWriter;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Settlement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeLedgerIT {
  private static final int MESSAGES = 10_000_000;
  private static final int KEYS = 10_000;
  private static final int LOST = 7_654_321;

  @Test
  void tenMillionMessagesAreJudgedInASmallHeapAndOneLossAmongThemIsFound(@TempDir Path folder)
      throws Exception {
    write(folder.resolve(Ledger.FILE_NAME));

    try (Command check =
        new Command(folder, Map.of("JAVA_TOOL_OPTIONS", "-Xmx256m"), "check", ".")) {
      assertThat(check.finish(1))
          .contains("1 message was lost", "9,999,999 applied", "m" + LOST + "-");
    }
  }

  @Test
  @Tag("slow")
  void twoEffectsWithValuesAndOrderFitInTheSameHeap(@TempDir Path folder) throws Exception {
    writeOrdered(folder.resolve(Ledger.FILE_NAME));

    try (Command check =
        new Command(folder, Map.of("JAVA_TOOL_OPTIONS", "-Xmx256m"), "check", ".")) {
      assertThat(check.finish(1)).contains("1 lost", "1 wrong", "1 reordered", "9,999,999 applied");
    }
  }

  /** One message lacks its e-mail, one row has a wrong value, and the first row comes last. */
  private static void writeOrdered(Path file) throws IOException {
    Header header = Header.synthetic(true, Map.of("lost", 0L, "wrong", 0L, "reordered", 0L), 0);
    long[] micros = {0};
    try (LedgerWriter out =
        new LedgerWriter(Files.newOutputStream(file), header, () -> micros[0] += 7)) {
      out.event(new Event.EffectNamed(0, "row", true, true));
      out.event(new Event.EffectNamed(1, "email", true, true));
      out.event(new Event.Ordered(KEYS, true));
      load(out, micros, id -> out.keyed(id, id % KEYS, id % 2));
      IntStream.rangeClosed(1, MESSAGES).forEach(id -> out.effect(id % MESSAGES, 0, 1));
      out.wrong(MESSAGES / 2, 0);
      IntStream.range(0, MESSAGES).filter(id -> id != LOST).forEach(id -> out.effect(id, 1, 1));
      IntStream.of(0, 1)
          .forEach(effect -> out.event(new Event.SourceRead(effect, true, true, null)));
      out.event(new Event.EffectsRead(true, true));
    }
  }

  private static void write(Path file) throws IOException {
    Header header = Header.synthetic(true, Map.of("lost", 0L, "duplicated", 0L), 0);
    long[] micros = {0};
    try (LedgerWriter out =
        new LedgerWriter(Files.newOutputStream(file), header, () -> micros[0] += 7)) {
      load(out, micros, id -> {});
      IntStream.range(0, MESSAGES).filter(id -> id != LOST).forEach(id -> out.effect(id, 1));
      out.event(new Event.EffectsRead(true, true));
    }
  }

  private static void load(LedgerWriter out, long[] micros, IntConsumer onSent) {
    out.event(new Event.Connected(1, "consumer-1"));
    out.event(new Event.LoadStarted());
    for (int id = 0; id < MESSAGES; id++) {
      out.sent(id, MessageKind.OK, micros[0]);
      onSent.accept(id);
      out.answered(id, Answer.CONFIRMED);
      out.delivered(id, 1, false);
      out.settled(id, 1, Settlement.ACKED, micros[0]);
    }
    out.event(new Event.Settled());
    out.event(new Event.Stopping());
    out.event(new Event.QueuesRead(0));
  }
}
