package dev.harrier.harness.check.explain;

import dev.harrier.harness.check.replay.Offence;
import dev.harrier.harness.check.rules.Decision;
import dev.harrier.harness.check.rules.Evidence;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Cause;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Lane;
import dev.harrier.reports.summary.Spelling;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Why a run failed: the offenders of each broken expectation, counted by their cause. */
public final class FailureCauses {
  private FailureCauses() {}

  /**
   * A cause, and the effects in which its offence lies if the subject has several, and the hop of a
   * loss.
   */
  private record Kind(OffenceCause cause, List<String> effects, String howFar) {}

  /** The offenders that share one cause. */
  private static final class Group {
    private long messages;
    private long poison;
  }

  /**
   * In the order of the broken expectations, and within each the commonest cause first.
   *
   * @param known causes that lead the list
   * @param explained the offenders that those account for
   */
  public static List<Cause> of(
      Decision decision,
      Evidence evidence,
      Traces traces,
      List<Lane> lanes,
      List<Cause> known,
      BitSet explained) {
    List<Cause> causes = new ArrayList<>(known);
    for (Offence offence : Offence.values()) {
      if (decision.broke(offence.key)) {
        causes.addAll(of(offence, evidence, traces, explained));
      }
    }
    for (Check check : decision.checks()) {
      if (check.outcome() == Check.Outcome.BROKEN
          && causes.stream().noneMatch(cause -> cause.check().equals(check.key()))) {
        causes.add(CheckCauses.of(check, evidence, lanes));
      }
    }
    return causes;
  }

  private static List<Cause> of(
      Offence offence, Evidence evidence, Traces traces, BitSet explained) {
    CauseRules rules = CauseRules.of(evidence.header(), evidence.fates(), evidence.events());
    Map<Kind, Group> groups = new HashMap<>();
    BitSet ids = evidence.fates().offenders(offence);
    for (int id = ids.nextSetBit(0); id >= 0; id = ids.nextSetBit(id + 1)) {
      if (explained.get(id)) {
        continue;
      }
      Trace trace = traces.of(id);
      Kind kind =
          new Kind(
              rules.causeOf(offence, trace),
              evidence.fates().effects().namesBehind(offence, id),
              offence == Offence.LOST || offence == Offence.REMAINING
                  ? traces.hops().howFar(id)
                  : "");
      Group group = groups.computeIfAbsent(kind, unused -> new Group());
      group.messages++;
      group.poison += trace.kind() == MessageKind.POISON ? 1 : 0;
    }
    long all = evidence.fates().count(offence);
    long strays = all - ids.cardinality();
    if (strays > 0) {
      groups.computeIfAbsent(
                  new Kind(OffenceCause.NEVER_SENT, List.of(), ""), unused -> new Group())
              .messages +=
          strays;
    }
    return groups.entrySet().stream()
        .sorted(
            Map.Entry.comparingByKey(
                Comparator.comparing(Kind::cause)
                    .thenComparing(kind -> kind.effects() + kind.howFar())))
        .map(
            each ->
                new Cause(
                    Spelling.of(each.getKey().cause()),
                    offence.key.key(),
                    each.getValue().messages,
                    each.getKey().cause().title,
                    share(each.getValue(), all, offence, each.getKey().effects())
                        + (each.getKey().howFar().isEmpty()
                            ? ""
                            : (each.getValue().messages == 1 ? " It " : " Each ")
                                + each.getKey().howFar()
                                + "."),
                    each.getKey().cause().remedy))
        .sorted(Comparator.comparingLong(Cause::messages).reversed())
        .toList();
  }

  private static String share(Group group, long all, Offence offence, List<String> effects) {
    String some = group.messages == all ? "all " : Words.number(group.messages) + " of the ";
    String which =
        all == 1 ? "the one message that was " : some + Words.number(all) + " messages that were ";
    return "This holds for "
        + which
        + offence.verb
        + (effects.isEmpty() ? "" : " (" + offence.within(effects) + ")")
        + Offence.poisonAmong(group.messages, group.poison)
        + ".";
  }
}
