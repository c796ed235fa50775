package dev.harrier.harness.run;

import dev.harrier.harness.effect.EffectSource;
import dev.harrier.harness.effect.UnreadableEffects;
import dev.harrier.harness.fault.EffectView;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.instance.Instances;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.load.Traffic;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.process.Redaction;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.subject.Effects;
import dev.harrier.harness.subject.Invariants;
import dev.harrier.harness.wire.MessageProgress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Reads the subject's effects, during the run and into the ledger at its end. Thread-safe. */
final class EffectReader implements EffectView {
  private static final int MOST_TEXTS = 200;

  /**
   * Effects are compared with acks this many times, and only while there are few enough to read at
   * once.
   */
  private static final int SAMPLES = 15;

  private static final int MOST_SAMPLED = 1_000;
  private static final Duration NEXT_ACK = Duration.ofMillis(100);

  private final Traffic traffic;
  private final Instances instances;
  private final Recorder recorder;
  private final EffectSource source;
  private final MessageCodec messages;
  private final Redaction redaction;
  private final BitSet applied = new BitSet();
  private final EffectLag lag = new EffectLag();
  private final List<Event.Stray> strays = new ArrayList<>();
  private int samples;
  private int details;
  private long furtherStrays;

  EffectReader(
      EffectSource source,
      Traffic traffic,
      Instances instances,
      MessageCodec messages,
      Recorder recorder,
      Redaction redaction) {
    this.redaction = redaction;
    this.traffic = traffic;
    this.instances = instances;
    this.recorder = recorder;
    this.source = source;
    this.messages = messages;
  }

  @Override
  public synchronized long progress() {
    return source.progress();
  }

  @Override
  public synchronized Optional<BitSet> applied() {
    BitSet seen = new BitSet();
    return source.showsEffectsAtOnce() && readInto(seen) ? Optional.of(seen) : Optional.empty();
  }

  @Override
  public boolean offTheWire() {
    Effects spec = instances.subject().effects();
    return (spec.stores().isEmpty()
            && spec.outputQueue().isEmpty()
            && source.httpServer().isEmpty())
        || instances.subject().stores().stream()
            .anyMatch(store -> store.redirectsClients() && spec.stores().contains(store));
  }

  @Override
  public Duration longestLag() {
    return instances.subject().effects().lag().orElse(EffectLag.POLLER);
  }

  /**
   * Waits briefly for an ack, and checks whether the acked messages have their effects. It does
   * nothing after the first few samples, so it may be called often.
   */
  synchronized void sampleLag() throws InterruptedException {
    MessageProgress progress = traffic.progress();
    if (source.showsEffectsAtOnce()
        && samples < SAMPLES
        && progress.completedCount() < MOST_SAMPLED
        && progress.awaitAck(NEXT_ACK)) {
      samples++;
      appliedBy(progress.snapshot());
    }
  }

  /** How long to wait for effects that are missing; zero if the parked messages explain them. */
  synchronized Duration waitForMissing(long parked) {
    MessageProgress.Snapshot acks = traffic.progress().snapshot();
    BitSet missing = traffic.publisher().confirmed();
    missing.andNot(appliedBy(acks));
    if (missing.cardinality() <= parked) {
      return Duration.ZERO;
    }
    boolean lives = instances.all().stream().anyMatch(Instance::running);
    return instances
        .subject()
        .effects()
        .lag()
        .orElse(lives ? lag.waitFor(missing, acks) : EffectLag.PLAIN);
  }

  /** The ids that have an effect so far, as far as that can be read while the subject runs. */
  private BitSet appliedBy(MessageProgress.Snapshot acks) {
    BitSet seen = new BitSet();
    if (readInto(seen)) {
      lag.observe(recorder.nowMicros(), acks, seen);
    }
    return seen;
  }

  /** Tells whether all was read. What was read before a failure is still there. */
  private boolean readInto(BitSet seen) {
    try {
      source.read((id, count, detail) -> indexOf(id).ifPresent(seen::set));
      return true;
    } catch (UnreadableEffects leftToTheFinalRead) {
      return false;
    }
  }

  /**
   * Returns whether some confirmed message has neither an effect nor a place in a queue.
   *
   * @param queued the ids that were found in the queues
   */
  synchronized boolean readAll(BitSet queued, Sandbox sandbox) throws UnreadableEffects {
    BitSet missing = traffic.publisher().confirmed();
    try {
      source.read(this::record);
    } finally {
      missing.andNot(queued);
      missing.andNot(applied);
      recordStrays(!missing.isEmpty());
    }
    lag.observe(recorder.nowMicros(), traffic.progress().snapshot(), applied);
    if (source.showsEffectsAtOnce()) {
      lag.ackedEarly().ifPresent(id -> recorder.event(new Event.AckedEarly(id)));
    }
    source.hidesDuplicates().ifPresent(why -> recorder.event(new Event.Note(why)));
    for (var each : Invariants.evaluate(instances.subject(), sandbox, applied.cardinality())) {
      recorder.event(
          new Event.Invariant(
              each.name(),
              redaction.apply(each.expected()),
              redaction.apply(each.actual()),
              each.holds()));
    }
    recorder.event(new Event.EffectsRead(source.showsDuplicates(), source.survivesKill()));
    return !missing.isEmpty();
  }

  private void recordStrays(boolean anyMissing) {
    if (anyMissing && !strays.isEmpty() && source.mayTearRecords()) {
      recorder.event(
          new Event.Doubt(
              Event.Scope.EVIDENCE,
              "Some ids are missing from the log, and it shows others that were never sent, such as "
                  + Names.quote(strays.get(0).id())
                  + ". Either lines have run into each other, or effects.pattern picks more or less"
                  + " than the id."));
      return;
    }
    strays.forEach(recorder::event);
    if (furtherStrays > 0) {
      recorder.event(new Event.Stray("(other ids)", furtherStrays));
    }
  }

  private void record(String id, int count, @Nullable String detail) {
    OptionalInt known = indexOf(id);
    if (known.isEmpty()) {
      if (strays.size() < MOST_TEXTS) {
        String shown = redaction.apply(id);
        strays.add(new Event.Stray(shown.substring(0, Math.min(shown.length(), 200)), count));
      } else {
        furtherStrays += count;
      }
      return;
    }
    int index = known.getAsInt();
    recorder.effect(index, count);
    if (applied.get(index) && detail != null && details++ < MOST_TEXTS) {
      recorder.event(new Event.EffectDetail(index, redaction.apply(detail)));
    }
    applied.set(index);
  }

  private OptionalInt indexOf(String id) {
    int index = messages.indexOf(id);
    return index >= 0 && index < traffic.publisher().sent()
        ? OptionalInt.of(index)
        : OptionalInt.empty();
  }
}
