package dev.harrier.harness.shard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.harness.process.Redaction;
import dev.harrier.harness.run.Plan;
import dev.harrier.harness.run.Provenance;
import dev.harrier.harness.subject.Subject;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.SummaryJson;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What the shards of one suite must agree on. Files count by what they say, so their paths, their
 * comments and their line ends may differ between machines.
 */
public final class Terms {
  private static final int DIGEST_BYTES = 6;

  private final Map<String, String> given = new HashMap<>();
  private final SortedMap<String, String> runs = new TreeMap<>();
  private final SortedSet<String> subjects = new TreeSet<>();
  private final Map<Plan, String> digests = new HashMap<>();

  /**
   * @param seed null where each shard draws its own
   */
  public Terms(List<String> settings, @Nullable String label, @Nullable Long seed) {
    List<String> shown = settings.stream().map(Redaction::ofUrls).sorted().toList();
    given.put("Harrier version", Provenance.harrierVersion());
    given.put("settings", shown.isEmpty() ? "none" : String.join(" ", shown));
    given.put("label", Objects.toString(label, "none"));
    given.put("seed", Objects.toString(seed, "none"));
  }

  /**
   * Adds a run of the whole suite. Its place is part of the plan, so shards that agree on the plan
   * have every run between them.
   *
   * @param place which shard makes it
   */
  void add(PlannedRun run, String place) {
    runs.put(run.entry(), place + " " + digests.computeIfAbsent(run.plan(), this::add));
  }

  private String add(Plan plan) {
    Subject subject = plan.subject();
    if (subjects.add(subject.name() + " (" + digest(Keys.of(subject.file())) + ")")) {
      Optional.ofNullable(Provenance.revision(subject.folder()))
          .ifPresent(revision -> given.put("git revision of " + subject.name(), revision));
    }
    return digest(Keys.of(plan.scenario()));
  }

  Map<String, String> toMap() {
    Map<String, String> terms = new HashMap<>(given);
    terms.put("subject", String.join(", ", subjects));
    terms.put("plan", Words.count(runs.size(), "run") + " (" + digest(runs) + ")");
    return terms;
  }

  private static String digest(Object value) {
    try {
      byte[] hash =
          MessageDigest.getInstance("SHA-256").digest(SummaryJson.format(value).getBytes(UTF_8));
      return HexFormat.of().formatHex(hash, 0, DIGEST_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
