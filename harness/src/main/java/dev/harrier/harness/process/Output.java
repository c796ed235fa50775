package dev.harrier.harness.process;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The streams of one {@link Workload.Execution}, which all go to one log. */
public record Output(List<OutputLog> streams) {
  public Path file() {
    return streams.get(0).file();
  }

  /** The last lines. After an exit, it first waits a moment for those that are on their way. */
  public String tail(int lines, boolean exited) {
    if (exited) {
      awaitEnd(Duration.ofMillis(250));
    }
    List<String> all = streams.stream().flatMap(OutputLog::tail).toList();
    return String.join("\n", all.subList(Math.max(0, all.size() - lines), all.size()));
  }

  public Optional<String> cutBecause() {
    return streams.stream().flatMap(each -> each.cutBecause().stream()).findFirst();
  }

  /** Gives each stream this long to end, even on an interrupted thread. */
  public void awaitEnd(Duration limit) {
    streams.forEach(each -> each.awaitEnd(limit));
  }
}
