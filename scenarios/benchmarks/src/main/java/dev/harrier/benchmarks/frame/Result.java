package dev.harrier.benchmarks.frame;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a contest's rounds measured. */
public record Result(Contest contest, Map<Contender, List<Map<Metric, Double>>> rounds) {
  /** One contender's values of one metric. */
  public Spread spread(Contender contender, Metric metric) {
    return new Spread(
        requireNonNull(rounds.get(contender), contender.name()).stream()
            .map(round -> requireNonNull(round.get(metric), metric.unit()))
            .toList());
  }

  double value(Ratio ratio) {
    double quotient =
        spread(ratio.ours(), ratio.metric()).median()
            / spread(bestPeer(ratio), ratio.metric()).median();
    return ratio.metric().moreIsBetter() != ratio.cost() ? quotient : 1 / quotient;
  }

  private Contender bestPeer(Ratio ratio) {
    Comparator<Contender> order =
        Comparator.comparingDouble(peer -> spread(peer, ratio.metric()).median());
    return Collections.max(ratio.peers(), ratio.metric().moreIsBetter() ? order : order.reversed());
  }

  /** Whether the ratio has a target and falls short of it. */
  public boolean missed(Ratio ratio) {
    Double target = ratio.target();
    return target != null && !(ratio.cost() ? value(ratio) <= target : value(ratio) >= target);
  }

  /** The ratio, whom it is against, and how it stands to its target. */
  public String text(Ratio ratio) {
    Double target = ratio.target();
    return String.format(
        Locale.ROOT,
        "%s = %.2f: %s against %s%s",
        ratio.key(),
        value(ratio),
        ratio.ours().name(),
        bestPeer(ratio).name(),
        target == null
            ? ""
            : "; target at %s %s: %s"
                .formatted(
                    ratio.cost() ? "most" : "least",
                    Spread.text(target),
                    missed(ratio) ? "MISSED" : "met"));
  }
}
