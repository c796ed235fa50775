package dev.harrier.examples;

import dev.harrier.harness.run.RunResult;
import dev.harrier.reports.summary.Spelling;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where a service's effects can be counted without Harrier's effect source. */
enum EffectRecord implements Spelling {
  /** The lines that the trigger in {@code handlers/schema.sql} logs at each commit. Exact. */
  POSTGRES_LOG,
  /** The server's append-only file. Exact, but out of reach unless Redis is a local process. */
  REDIS_LOG,
  /**
   * The service's {@link Journal}, which gives a range. There is no exact record of calls and
   * publishes, as Harrier itself takes the calls and empties the output queue.
   */
  JOURNAL,
  NONE;

  private static final Pattern COMMITTED = Pattern.compile("LOG: +committed order (\\S+)");

  /** Reads what a run added to the record. Empty if there is no record. */
  interface Reader {
    Optional<Journal> after(RunResult run) throws IOException;
  }

  /** Call this before the run. */
  Reader begin() throws IOException {
    Files.writeString(Journal.file(), "");
    return switch (this) {
      case POSTGRES_LOG -> run -> Optional.of(committedOrders(run));
      case REDIS_LOG -> {
        AppendOnlyFiles earlier = AppendOnlyFiles.now();
        yield run -> earlier.pushedSince().map(Journal::exact);
      }
      case JOURNAL ->
          run ->
              Optional.of(
                  Journal.read(Files.move(Journal.file(), run.folder().resolve("journal.txt"))));
      case NONE -> run -> Optional.empty();
    };
  }

  private static Journal committedOrders(RunResult run) throws IOException {
    try (Stream<Path> files = Files.walk(run.folder())) {
      Path log =
          files
              .filter(file -> file.endsWith("postgres.log"))
              .findAny()
              .orElseThrow(() -> new IOException("no postgres.log in " + run.folder()));
      String text = Files.readString(log, StandardCharsets.ISO_8859_1);
      return Journal.exact(COMMITTED.matcher(text).results().map(line -> line.group(1)).toList());
    }
  }
}
