package dev.harrier.reports.compare;

import dev.harrier.reports.format.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** Says which verdicts change between two versions of RabbitMQ. */
final class BrokerChange {
  /** What a run that started no stack, such as one that does not apply, gives as its version. */
  private static final String NO_BROKER = "none";

  private BrokerChange() {}

  /** A sentence that starts with a space, or nothing if both sides ran on the same versions. */
  static String between(Release baseline, Release candidate) {
    List<String> before = versions(baseline);
    List<String> after = versions(candidate);
    if (before.isEmpty() || after.isEmpty() || before.equals(after)) {
      return "";
    }
    List<String> changes = new ArrayList<>();
    int shared = 0;
    for (var was : new TreeMap<>(baseline.scenarios()).entrySet()) {
      var now = candidate.scenarios().get(was.getKey());
      if (now == null) {
        continue;
      }
      shared++;
      if (now.verdict() != was.getValue().verdict()) {
        changes.add(
            "%s from %s to %s"
                .formatted(was.getKey(), was.getValue().verdict().text(), now.verdict().text()));
      }
    }
    return " From RabbitMQ %s to %s, the verdict changes in %s of %s%s."
        .formatted(
            Words.list(before),
            Words.list(after),
            changes.isEmpty() ? "none" : changes.size(),
            Words.count(shared, "scenario"),
            changes.isEmpty() ? "" : ": " + String.join("; ", changes));
  }

  private static List<String> versions(Release release) {
    return release.summaries().stream()
        .map(run -> run.stack().rabbitmq())
        .filter(version -> !version.equals(NO_BROKER))
        .distinct()
        .sorted()
        .toList();
  }
}
