package dev.harrier.reports.merge;

import dev.harrier.reports.summary.ReportException;
import dev.harrier.reports.summary.StackInfo;
import dev.harrier.reports.summary.Summary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Holds shards to being different parts of one suite. */
final class Agreement {
  /** The kind of stack of a run that started none. */
  private static final String NO_STACK = "none";

  /** For each term, its values, each with the first shard that has it. */
  private final Map<String, Map<String, StoredShard>> terms = new TreeMap<>();

  private Agreement() {}

  /** Throws {@link ReportException} with every mismatch, or else for a shard that is repeated. */
  static void check(List<StoredShard> shards) {
    Agreement agreement = new Agreement();
    shards.forEach(agreement::add);
    List<String> mismatches = agreement.mismatches();
    if (!mismatches.isEmpty()) {
      throw new ReportException(
          "These are not shards of one suite. They differ in:\n" + String.join("\n", mismatches));
    }
    Map<Integer, StoredShard> byIndex = new HashMap<>();
    for (StoredShard shard : shards) {
      StoredShard earlier = byIndex.put(shard.index(), shard);
      if (earlier != null) {
        throw new ReportException(
            "%s and %s are both %s. Name each shard once."
                .formatted(earlier.folder(), shard.folder(), shard.record().name()));
      }
    }
  }

  private void add(StoredShard shard) {
    add(shard, "number of shards", Integer.toString(shard.record().count()));
    add(shard, "what is split", shard.record().load() == null ? "the runs" : "the load");
    shard.record().terms().forEach((name, value) -> add(shard, name, value));
    // Only a run knows its servers, so a shard that started none agrees with any.
    for (String run : shard.record().runs()) {
      Summary summary = shard.summaries().get(run);
      if (summary != null && !summary.stack().kind().equals(NO_STACK)) {
        StackInfo stack = summary.stack();
        add(shard, "RabbitMQ version", stack.rabbitmq());
        add(shard, "kind of stack", stack.kind());
      }
    }
  }

  private void add(StoredShard shard, String term, String value) {
    terms.computeIfAbsent(term, unused -> new LinkedHashMap<>()).putIfAbsent(value, shard);
  }

  private List<String> mismatches() {
    List<String> lines = new ArrayList<>();
    terms.forEach(
        (term, values) -> {
          if (values.size() > 1) {
            lines.add(
                values.entrySet().stream()
                    .map(value -> value.getKey() + " in " + value.getValue().folder())
                    .collect(Collectors.joining("; ", "  " + term + ": ", "")));
          }
        });
    return lines;
  }
}
