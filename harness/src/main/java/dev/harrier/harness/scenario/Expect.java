package dev.harrier.harness.scenario;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.input.Rate;
import dev.harrier.harness.ledger.Expectation;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.Comparator;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What must hold for a pass. Each component bounds the {@link Expectation} of the same name.
 *
 * @param duplicated by default 0, or any for a subject that promises at-least-once
 * @param wrong by default 0 for a subject whose effects are held to values
 * @param reordered by default 0 for a subject that promises order
 */
public record Expect(
    @Default("0") Limit lost,
    @Nullable Limit duplicated,
    @Default("0") Limit unexpected,
    @Nullable Limit wrong,
    @Nullable Limit reordered,
    @Default("0") Limit unroutable,
    @Default("0") Limit remaining,
    @Default("0") Limit leftover,
    @Default("0") Limit parked,
    @Default("0") Limit expired,
    @Default("0") Limit crashes,
    @Default("any") Limit untimed,
    @Default("any") Limit redelivered,
    @Default("any") Limit maxDeliveries,
    @Default("any") Limit uncleanExits,
    @Default("any") Limit maxHeld,
    @Default("any") Limit disturbed,
    @Default("30s") Duration progressWithin,
    @Nullable Duration resumesWithin,
    @Nullable Duration heldDoneWithin,
    @Nullable Duration listedWithin,
    @Nullable Duration resubscribesWithin,
    @Nullable Duration drainsWithin,
    @Nullable Duration maxGap,
    @Nullable Duration p50,
    @Nullable Duration p99,
    @Nullable Duration p999,
    @Nullable Rate capacity) {
  private static final Duration USUAL_PATIENCE = Duration.ofSeconds(90);

  /**
   * After a deadline the harness closes dropped connections itself. This margin keeps that help
   * from counting as a recovery in time.
   */
  private static final Duration MARGIN = Duration.ofMillis(500);

  public Expect {
    if (progressWithin.compareTo(Duration.ofSeconds(1)) < 0) {
      throw new InvalidKey("progress-within", "must be at least 1s.");
    }
  }

  /**
   * Each bound that is set, as a count, in microseconds or in messages a second.
   *
   * @param promised the counts that are 0 by default, because the subject promises as much
   */
  public SortedMap<String, Long> limits(Set<Expectation> promised) {
    SortedMap<String, Long> limits = new TreeMap<>();
    promised.forEach(each -> limits.put(each.key(), 0L));
    for (RecordComponent component : Expect.class.getRecordComponents()) {
      String key = Expectation.withKey(Names.kebab(component.getName())).orElseThrow().key();
      Object value = valueOf(component);
      if (value instanceof Limit limit) {
        limit.most().ifPresentOrElse(most -> limits.put(key, most), () -> limits.remove(key));
      } else if (value instanceof Duration duration) {
        limits.put(key, duration.toNanos() / 1000);
      } else if (value instanceof Rate rate) {
        limits.put(key, (long) Math.ceil(rate.perSecond()));
      }
    }
    return limits;
  }

  /** How long a recovery is waited for: a little past the longest deadline. */
  public Duration patience() {
    return Stream.of(resumesWithin, heldDoneWithin, listedWithin, resubscribesWithin)
        .filter(Objects::nonNull)
        .max(Comparator.naturalOrder())
        .map(MARGIN::plus)
        .orElse(USUAL_PATIENCE);
  }

  private @Nullable Object valueOf(RecordComponent component) {
    try {
      return component.getAccessor().invoke(this);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
