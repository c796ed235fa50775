package dev.harrier.harness.shard;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Rate;
import dev.harrier.harness.load.Load;
import dev.harrier.harness.load.LoadStep;
import dev.harrier.harness.message.MessageIds;
import dev.harrier.harness.run.Plan;
import dev.harrier.harness.scenario.Scenario;
import dev.harrier.harness.subject.IdForm;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One shard's equal share of a scenario's load. Its consumers and faults stay as they are. */
public record LoadShare(Shard shard) {
  /** Integer ids start in one of a hundred blocks of a million, and each shard needs its own. */
  private static final int MOST_SHARDS = 100;

  private static final int BLOCK = 1_000_000;

  /** Keeps the seeds of one repeat from reaching those of the next. */
  private static final long SEEDS_EACH = 10_000;

  private static final MathContext DIGITS = new MathContext(9);

  public LoadShare {
    if (shard.count() > MOST_SHARDS) {
      throw new InputException("A load can be split among " + MOST_SHARDS + " shards at most.");
    }
  }

  /** The share is given as settings, so the command in the run's report repeats just that. */
  public Plan of(Plan whole) {
    Scenario scenario = whole.scenario();
    if (scenario.sweep() != null || scenario.needsSteps()) {
      throw new InputException(
          "%s %s, so its load cannot be split."
              .formatted(
                  scenario.name(),
                  scenario.sweep() != null ? "is a sweep" : "aims at single messages' steps"));
    }
    List<String> settings = new ArrayList<>(whole.settings());
    settings.addAll(settings(scenario.load()));
    List<String> named = List.of(Objects.requireNonNull(whole.scenarioArgument()));
    try {
      return Plan.single(Plan.of(named, whole.subjectArgument(), settings, Path.of("")));
    } catch (InputException e) {
      throw new InputException(
          "The load of %s is too small for %d shards:\n%s"
              .formatted(scenario.name(), shard.count(), e.getMessage()),
          e);
    }
  }

  /** A seed whose ids no other shard has, whichever seeds the others were given. */
  public long seed(long seed) {
    return LongStream.iterate(seed * SEEDS_EACH, next -> next + 1)
        .filter(next -> blockOf(next) % shard.count() == shard.index() - 1)
        .findFirst()
        .orElseThrow();
  }

  private static int blockOf(long seed) {
    return Integer.parseInt(new MessageIds(IdForm.INTEGER, seed).idOf(0)) / BLOCK;
  }

  private List<String> settings(Load load) {
    List<String> settings = new ArrayList<>();
    divide(settings, "load.rate", load.rate());
    divide(settings, "load.ramp-to", load.rampTo());
    for (int i = 0; i < load.then().size(); i++) {
      LoadStep step = load.then().get(i);
      divide(settings, "load.then." + i + ".rate", step.rate());
      divide(settings, "load.then." + i + ".ramp-to", step.rampTo());
    }
    divide(settings, "load.trickle", load.trickle());
    if (load.backlog() > 0) {
      int oneMore = shard.index() <= load.backlog() % shard.count() ? 1 : 0;
      settings.add("load.backlog=" + (load.backlog() / shard.count() + oneMore));
    }
    return settings;
  }

  private void divide(List<String> settings, String key, @Nullable Rate rate) {
    if (rate != null) {
      BigDecimal share =
          BigDecimal.valueOf(rate.perSecond()).divide(BigDecimal.valueOf(shard.count()), DIGITS);
      settings.add(key + "=" + new Rate(share.doubleValue()));
    }
  }
}
