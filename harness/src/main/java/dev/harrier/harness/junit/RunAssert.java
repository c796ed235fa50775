package dev.harrier.harness.junit;

import dev.harrier.harness.run.RunResult;
import dev.harrier.reports.summary.Finding;
import dev.harrier.reports.summary.Latency;
import dev.harrier.reports.summary.Messages;
import dev.harrier.reports.summary.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.assertj.core.api.AbstractAssert;
import org.assertj.core.api.AbstractDurationAssert;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ObjectAssert;

/** AssertJ assertions on a run. A failure prints the verdict, a story and the report's path. */
public final class RunAssert extends AbstractAssert<RunAssert, RunResult> {
  private RunAssert(RunResult result) {
    super(result, RunAssert.class);
  }

  public static RunAssert assertThat(RunResult result) {
    return new RunAssert(result);
  }

  /** Neither an inconclusive run nor one that did not apply has passed. */
  public RunAssert passed() {
    return hasVerdict(Verdict.PASS);
  }

  public RunAssert hasVerdict(Verdict verdict) {
    return check(actual.verdict() == verdict, "the verdict " + verdict.text());
  }

  /** The run failed, on these expectations and no other. */
  public RunAssert brokeExactly(String... keys) {
    return hasVerdict(Verdict.FAIL)
        .check(
            Set.copyOf(actual.broken()).equals(Set.of(keys)), "to break exactly " + List.of(keys));
  }

  /** The wire showed this habit, such as {@code auto-ack}. */
  public RunAssert hasFinding(String key) {
    return check(findings().contains(key), "the finding " + key);
  }

  public RunAssert hasNoFindings() {
    return check(findings().isEmpty(), "no findings");
  }

  public ObjectAssert<Messages> messages() {
    return Assertions.assertThat(actual.summary().messages());
  }

  /** Fails where there are too few samples to know the percentile, such as 99.9. */
  public AbstractDurationAssert<?> latencyAt(double percentile) {
    Latency latency = actual.summary().latencyMicros();
    Long micros = latency == null ? null : Latency.percentile(latency.decode(), percentile);
    check(micros != null, "enough latency samples for percentile " + percentile);
    return Assertions.assertThat(Duration.ofNanos(Objects.requireNonNull(micros) * 1000));
  }

  private List<String> findings() {
    return actual.summary().findings().stream().map(Finding::key).toList();
  }

  private RunAssert check(boolean holds, String expected) {
    if (!holds) {
      throw failure("Expected %s, but:%n%s", expected, actual.describe());
    }
    return this;
  }
}
