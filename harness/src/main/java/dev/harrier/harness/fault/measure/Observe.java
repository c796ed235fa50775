package dev.harrier.harness.fault.measure;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.StackFault;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.input.Share;
import dev.harrier.harness.ledger.Event;
import java.time.Duration;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Breaks nothing: it watches the wire for a time, and records what should be true meanwhile. The
 * time becomes a phase of the report, with a latency of its own.
 *
 * @param share the part of the work that the instances in {@code of} should do
 * @param tolerance how many points the share may be off
 * @param subscriptions how many subscriptions there should be throughout
 * @param throttled how many of them should have a prefetch of 1
 */
record Observe(
    Duration lasts,
    @Nullable Share share,
    @Default("[]") List<String> of,
    @Default("10%") Share tolerance,
    @Nullable Integer subscriptions,
    @Nullable Integer throttled)
    implements StackFault {
  private static final long SAMPLE_MILLIS = 100;

  Observe {
    if ((share == null) != of.isEmpty()) {
      throw new InvalidKey("share", "and of go together, as in {share: 30%, of: [consumer-2]}.");
    }
    if ((subscriptions != null && subscriptions < 0) || (throttled != null && throttled < 0)) {
      throw new IllegalArgumentException("a count cannot be negative.");
    }
  }

  @Override
  public String target() {
    return of.isEmpty() ? "all instances" : String.join(", ", of);
  }

  @Override
  public List<String> instancesNamed() {
    return of;
  }

  @Override
  public FaultResult inject(Injection injection) throws InterruptedException {
    if (share != null) {
      List<String> names =
          of.stream().map(name -> injection.instances().named(name).name()).toList();
      injection.record(
          new Event.ShareWanted(injection.number(), names, share.fraction(), tolerance.fraction()));
    }
    TreeSet<Long> all = new TreeSet<>();
    TreeSet<Long> single = new TreeSet<>();
    long end = injection.now() + lasts.toNanos() / 1000;
    do {
      List<Integer> prefetches = injection.instances().prefetches();
      all.add((long) prefetches.size());
      single.add(prefetches.stream().filter(prefetch -> prefetch == 1).count());
      Thread.sleep(SAMPLE_MILLIS);
    } while (injection.now() < end);
    if (subscriptions != null) {
      injection.record(new Event.Counted("subscriptions", subscriptions, all.first(), all.last()));
    }
    if (throttled != null) {
      injection.record(new Event.Counted("throttled", throttled, single.first(), single.last()));
    }
    return FaultResult.hit(
        all.last() + " subscriptions, " + single.last() + " with a prefetch of 1");
  }
}
