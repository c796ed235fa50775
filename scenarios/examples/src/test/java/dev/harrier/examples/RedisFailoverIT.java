package dev.harrier.examples;

import static dev.harrier.harness.junit.RunAssert.assertThat;

import dev.harrier.harness.junit.Harrier;
import dev.harrier.harness.junit.HarrierExtension;
import dev.harrier.harness.run.RunResult;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the counts of {@code redis-failover} to the promoted server's append-only file. */
@Tag("slow")
@ExtendWith(HarrierExtension.class)
class RedisFailoverIT {
  @ParameterizedTest
  @CsvSource({"reference, PASS", "trusts-the-primary, FAIL"})
  void whatIsCountedIsWhatSurvived(String subject, Verdict expected, Harrier harrier)
      throws IOException {
    AppendOnlyFiles before = AppendOnlyFiles.now();

    RunResult result = harrier.run("redis-failover", subject);

    Assumptions.assumeFalse(AppendOnlyFiles.now().sizes().isEmpty(), "Redis is not a process");
    assertThat(result).hasVerdict(expected);
    Journal.exact(pushedOnThePromoted(before))
        .assertAgreesWith(subject, result.summary().messages());
  }

  /** Its file has the most: the old primary began a new file when it came back as a replica. */
  private static List<String> pushedOnThePromoted(AppendOnlyFiles before) throws IOException {
    Map<Path, Long> ends = AppendOnlyFiles.now().sizes();
    List<String> most = List.of();
    for (Path file : ends.keySet()) {
      Map<Path, Long> starts = new HashMap<>(ends);
      starts.put(file, before.sizes().getOrDefault(file, 0L));
      List<String> pushed = new AppendOnlyFiles(starts).pushedSince().orElseThrow();
      most = pushed.size() > most.size() ? pushed : most;
    }
    return most;
  }
}
