package dev.harrier.reports.suite;

import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Messages;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;

/** The runs of one scenario on one subject. There is at least one. */
public record Repeats(List<StoredRun> runs) {
  public static final List<Verdict> WORST_FIRST =
      List.of(Verdict.FAIL, Verdict.INCONCLUSIVE, Verdict.PASS, Verdict.NOT_APPLICABLE);

  public List<Summary> summaries() {
    return runs.stream().map(StoredRun::summary).toList();
  }

  public List<Summary> with(Verdict verdict) {
    return summaries().stream().filter(run -> run.verdict() == verdict).toList();
  }

  /** The first of the runs with the worst verdict, which speaks for them all. */
  public StoredRun worst() {
    return Collections.min(
        runs, Comparator.comparingInt(run -> WORST_FIRST.indexOf(run.summary().verdict())));
  }

  public String scenario() {
    return worst().summary().scenario();
  }

  public Verdict verdict() {
    return worst().summary().verdict();
  }

  /** The worst run's reason, and how many runs share its verdict if some do not. */
  public String reason() {
    int alike = with(verdict()).size();
    String share = alike == runs.size() ? "" : "In " + alike + " of " + runs.size() + " runs: ";
    return share + worst().summary().reason();
  }

  public List<Messages> messages() {
    return summaries().stream().map(Summary::messages).toList();
  }

  public long total(ToLongFunction<Messages> count) {
    return messages().stream().mapToLong(count).sum();
  }

  /** How many messages all the runs lost. It never reads 0 while the fate of some is unknown. */
  public String lost() {
    return Words.atLeast(total(Messages::lost), total(Messages::unaccounted));
  }

  /** As {@link #lost}, for the messages that took effect more than once. */
  public String duplicated() {
    return Words.atLeast(total(Messages::duplicated), total(Messages::unaccounted));
  }

  /** Whether the scenario tried every step of the handler, in which case it has no figures. */
  public boolean hasSteps() {
    return summaries().stream().anyMatch(run -> run.steps() != null);
  }

  /** The runs whose figures mean most: those that passed, or all if none did. */
  public List<Summary> measured() {
    List<Summary> passed = with(Verdict.PASS);
    return passed.isEmpty() ? summaries() : passed;
  }
}
