package dev.harrier.reports.text;

import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Summary;
import java.util.List;
import java.util.stream.Stream;

/** What kept a run from passing, one line each. */
final class Problems {
  private Problems() {}

  static List<String> of(Summary run) {
    return Stream.concat(
            run.checks().stream()
                .filter(check -> check.outcome() == Check.Outcome.BROKEN)
                .map(
                    check ->
                        "%s: expected %s, measured %s"
                            .formatted(check.key(), check.expected(), check.measured())),
            run.doubts().stream())
        .toList();
  }
}
