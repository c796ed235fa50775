package dev.harrier.benchmarks.harness;

import dev.harrier.harness.input.Source;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Header;
import dev.harrier.harness.ledger.LedgerWriter;
import dev.harrier.harness.subject.Subject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The parts of a run's record that no benchmark varies. */
final class Records {
  private Records() {}

  static Header header() {
    return Header.synthetic(
        true,
        Map.of("lost", 0L, "duplicated", 0L, "unexpected", 0L, "remaining", 0L, "untimed", 0L),
        0);
  }

  /** A subject that is never started, with the given {@code effects} mapping. */
  static Subject subject(String effects, String... placeholders) {
    String arguments =
        Stream.of(placeholders).map(name -> ", '${" + name + "}'").collect(Collectors.joining());
    return Subject.load(
        Source.of(
            "benchmark.yaml",
            "command: [echo, '${amqp.url}'" + arguments + "]\neffects: " + effects),
        Path.of(""));
  }

  /** Closes the ledger of a run that settled with every queue empty. */
  static void end(LedgerWriter ledger) throws IOException {
    ledger.event(new Event.Settled());
    ledger.event(new Event.Stopping());
    ledger.event(new Event.QueuesRead(0));
    ledger.event(new Event.EffectsRead(true, true));
    ledger.close();
  }

  static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalStateException(otherwise);
    }
  }
}
