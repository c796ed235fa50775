package dev.harrier.harness.run;

import dev.harrier.harness.effect.EffectSource;
import dev.harrier.harness.effect.EffectSources;
import dev.harrier.harness.effect.UnreadableEffects;
import dev.harrier.harness.fault.EffectView;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.instance.Instances;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.load.Traffic;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.process.Redaction;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.subject.Invariants;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.topology.Brokers;
import dev.harrier.harness.wire.MessageProgress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads the subject's effects, during the run and into the ledger at its end. Thread-safe. */
final class EffectReader implements EffectView {
  /**
   * Effects are compared with acks this many times, and only while there are few enough to read at
   * once.
   */
  private static final int SAMPLES = 15;

  private static final int MOST_SAMPLED = 1_000;
  private static final Duration NEXT_ACK = Duration.ofMillis(100);

  private final Traffic traffic;
  private final Instances instances;
  private final Subject subject;
  private final Recorder recorder;
  private final MessageCodec messages;
  private final Redaction redaction;
  private final List<WatchedEffect> effects;
  private int samples;

  /** Records what the subject promises of its effects, so make it before the load starts. */
  EffectReader(
      EffectSources sources,
      Traffic traffic,
      Instances instances,
      MessageCodec messages,
      Recorder recorder,
      Redaction redaction) {
    this.redaction = redaction;
    this.traffic = traffic;
    this.instances = instances;
    this.subject = instances.subject();
    this.recorder = recorder;
    this.messages = messages;
    effects =
        IntStream.range(0, subject.file().effects().size())
            .mapToObj(
                i -> new WatchedEffect(instances.subject(), i, sources.get(i), traffic, messages))
            .toList();
    effects.forEach(each -> recorder.event(each.describe()));
    if (subject.file().order() != null) {
      recorder.event(new Event.Ordered(subject.file().order().keys(), subject.http().isEmpty()));
    }
    if (subject.http().isPresent() || subject.services().size() > 1) {
      recorder.event(new Event.SeveralHops());
    }
  }

  ParkedMessages parkedOn(Brokers brokers) {
    return new ParkedMessages(brokers, messages);
  }

  @Override
  public synchronized long progress() {
    return effects.stream().mapToLong(WatchedEffect::progress).sum();
  }

  @Override
  public synchronized Optional<BitSet> applied() {
    if (showingAtOnce().isEmpty()) {
      return Optional.empty();
    }
    BitSet applied = new BitSet();
    applied.set(0, traffic.publisher().sent());
    for (WatchedEffect each : effects) {
      if (each.source().showsEffectsAtOnce()) {
        BitSet seen = new BitSet();
        if (!each.readInto(seen)) {
          return Optional.empty();
        }
        applied.and(each.satisfied(seen));
      } else if (each.entry().source().outputQueue().isPresent()) {
        applied.and(each.satisfied(each.perhapsSeen()));
      }
    }
    return Optional.of(applied);
  }

  @Override
  public boolean offTheWire() {
    return effects.stream().anyMatch(WatchedEffect::offTheWire);
  }

  @Override
  public Duration longestLag() {
    return Collections.max(
        effects.stream()
            .map(each -> Objects.requireNonNullElse(each.entry().lag(), EffectLag.POLLER))
            .toList());
  }

  /**
   * Waits briefly for an ack, and checks whether the acked messages have their effects. It does
   * nothing after the first few samples, so it may be called often.
   */
  synchronized void sampleLag() throws InterruptedException {
    MessageProgress progress = traffic.progress();
    if (!showingAtOnce().isEmpty()
        && samples < SAMPLES
        && progress.completedCount() < MOST_SAMPLED
        && progress.awaitAck(NEXT_ACK)) {
      samples++;
      MessageProgress.Snapshot acks = progress.snapshot();
      showingAtOnce().forEach(each -> seenBy(each, acks));
    }
  }

  /** How long to wait for effects that are missing; zero if their messages are all parked. */
  synchronized Duration waitForMissing(long parkedCount, ParkedMessages parked) {
    MessageProgress.Snapshot acks = traffic.progress().snapshot();
    List<BitSet> missing = missing(effects.stream().map(each -> seenBy(each, acks)).toList());
    BitSet lacking = union(missing);
    if (lacking.cardinality() <= parkedCount) {
      // Nothing works on a message that left its queue with no ack. A request is in no queue at
      // first.
      if (subject.http().isEmpty()) {
        lacking.and(acks.acked());
      }
      if (!lacking.isEmpty()) {
        lacking.andNot(parked.among(parkedCount));
      }
    }
    boolean lives = instances.all().stream().anyMatch(Instance::running);
    Duration wait = Duration.ZERO;
    for (WatchedEffect each : effects) {
      BitSet ids = missing.get(each.number());
      ids.and(lacking);
      if (!ids.isEmpty()) {
        Duration usual = lives ? each.lag().waitFor(ids, acks) : EffectLag.PLAIN;
        wait =
            Collections.max(List.of(wait, Objects.requireNonNullElse(each.entry().lag(), usual)));
      }
    }
    return wait;
  }

  /**
   * Returns whether some message lacks an effect, and has no place in a queue. A source that cannot
   * be read does not keep the others from showing their duplicates.
   *
   * @param queued the ids that were found in the queues
   */
  synchronized boolean readAll(BitSet queued, Sandbox sandbox) throws UnreadableEffects {
    effects.forEach(
        each -> each.exempt().stream().forEach(id -> recorder.exempt(id, each.number())));
    List<FinalRead> reads = new ArrayList<>();
    List<String> failures = new ArrayList<>();
    for (WatchedEffect each : effects) {
      var read = new FinalRead(each, messages, recorder, redaction);
      reads.add(read);
      try {
        each.source().read(read);
        recordRead(each, read.seen());
      } catch (UnreadableEffects e) {
        failures.add(each.named(String.valueOf(e.getMessage())));
      }
    }
    List<BitSet> seen = reads.stream().map(FinalRead::seen).toList();
    List<BitSet> missing = missing(seen);
    BitSet applied = union(seen);
    applied.andNot(union(missing));
    for (int i = 0; i < reads.size(); i++) {
      missing.get(i).andNot(queued);
      reads.get(i).recordStrays(!missing.get(i).isEmpty());
    }
    if (!failures.isEmpty()) {
      throw new UnreadableEffects(String.join("\n", failures));
    }
    recordInvariants(sandbox, applied.cardinality());
    recorder.event(
        new Event.EffectsRead(
            effects.stream().allMatch(each -> each.source().showsDuplicates()),
            effects.stream().allMatch(each -> each.source().survivesKill())));
    return !union(missing).isEmpty();
  }

  private void recordRead(WatchedEffect effect, BitSet seen) {
    EffectSource source = effect.source();
    effect
        .lag()
        .observe(recorder.nowMicros(), traffic.progress().snapshot(), effect.satisfied(seen));
    if (source.showsEffectsAtOnce()) {
      effect.lag().ackedEarly().ifPresent(id -> recorder.event(new Event.AckedEarly(id)));
    }
    source.hidesDuplicates().ifPresent(why -> recorder.event(new Event.Note(effect.named(why))));
    String hidesOrder =
        subject.file().order() == null
            ? null
            : source.hidesOrder().map(redaction::apply).orElse(null);
    recorder.event(
        new Event.SourceRead(
            effect.number(), source.showsDuplicates(), source.survivesKill(), hidesOrder));
  }

  private void recordInvariants(Sandbox sandbox, long applied) throws UnreadableEffects {
    for (var each : Invariants.evaluate(subject, sandbox, applied)) {
      recorder.event(
          new Event.Invariant(
              each.name(),
              redaction.apply(each.expected()),
              redaction.apply(each.actual()),
              each.holds()));
    }
  }

  /** For each effect, the ids that lack it: those that were confirmed, or that have another. */
  private List<BitSet> missing(List<BitSet> seen) {
    BitSet owed = traffic.publisher().confirmed();
    owed.or(union(seen));
    List<BitSet> missing = new ArrayList<>();
    for (WatchedEffect each : effects) {
      BitSet ids = (BitSet) owed.clone();
      ids.andNot(each.satisfied(seen.get(each.number())));
      missing.add(ids);
    }
    return missing;
  }

  /** The ids that have the effect so far, as far as that can be read while the subject runs. */
  private BitSet seenBy(WatchedEffect effect, MessageProgress.Snapshot acks) {
    BitSet seen = new BitSet();
    if (effect.readInto(seen)) {
      effect.lag().observe(recorder.nowMicros(), acks, effect.satisfied(seen));
    }
    return seen;
  }

  private List<WatchedEffect> showingAtOnce() {
    return effects.stream().filter(each -> each.source().showsEffectsAtOnce()).toList();
  }

  private static BitSet union(List<BitSet> sets) {
    BitSet all = new BitSet();
    sets.forEach(all::or);
    return all;
  }
}
