package dev.harrier.harness.run;

import dev.harrier.harness.effect.CommandEffects;
import dev.harrier.harness.effect.EffectSource;
import dev.harrier.harness.effect.EffectSpec;
import dev.harrier.harness.effect.UnreadableEffects;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.load.Traffic;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.subject.EffectEntry;
import dev.harrier.harness.subject.Effects;
import dev.harrier.harness.subject.Subject;
import java.util.BitSet;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * One of the subject's effects, while a run watches its source. One thread at a time may use it.
 */
final class WatchedEffect {
  private final Subject subject;
  private final int number;
  private final EffectSource source;
  private final Traffic traffic;
  private final MessageCodec messages;
  private final EffectLag lag = new EffectLag();
  private long progress;

  /** How many messages had been sent when the source was last seen to change. */
  private int sentAtLastChange;

  WatchedEffect(
      Subject subject, int number, EffectSource source, Traffic traffic, MessageCodec messages) {
    this.subject = subject;
    this.number = number;
    this.source = source;
    this.traffic = traffic;
    this.messages = messages;
  }

  int number() {
    return number;
  }

  EffectSource source() {
    return source;
  }

  EffectLag lag() {
    return lag;
  }

  EffectEntry entry() {
    return subject.file().effects().get(number);
  }

  Event.EffectNamed describe() {
    Effects all = subject.effects();
    return new Event.EffectNamed(
        number, all.nameOf(number), all.isExactlyOnce(entry()), !entry().values().isEmpty());
  }

  /** A text about it, which names it if the subject has others. */
  String named(String text) {
    return subject.file().effects().size() == 1
        ? text
        : "Effect " + Names.quote(subject.effects().nameOf(number)) + ": " + text;
  }

  long progress() {
    long now = source.progress();
    if (now != progress) {
      sentAtLastChange = traffic.publisher().sent();
    }
    progress = now;
    return now;
  }

  /**
   * A store may send its clients on to addresses of its own, past the relay. A command may read a
   * server that the subject reaches through it.
   */
  boolean offTheWire() {
    EffectSpec spec = entry().source();
    if (subject.stores().stream()
        .anyMatch(store -> store.redirectsClients() && spec.stores().contains(store))) {
      return true;
    }
    return spec.stores().isEmpty()
        && spec.outputQueue().isEmpty()
        && source.httpServer().isEmpty()
        && !(spec instanceof CommandEffects.Spec && !subject.file().dependencies().isEmpty());
  }

  boolean isDueFor(int index) {
    return entry().queues().isEmpty() || entry().isDueFor(traffic.queueOf(index));
  }

  /** The messages so far that need not have it. */
  BitSet exempt() {
    BitSet exempt = new BitSet();
    if (!entry().queues().isEmpty()) {
      IntStream.range(0, traffic.publisher().sent())
          .filter(id -> !isDueFor(id))
          .forEach(exempt::set);
    }
    return exempt;
  }

  /** The messages that have it or need not, given those that have it. */
  BitSet satisfied(BitSet seen) {
    BitSet satisfied = exempt();
    satisfied.or(seen);
    return satisfied;
  }

  /**
   * For an output queue, which must not be read yet: the messages that may have the effect. One
   * that was sent after the queue last grew has not.
   */
  BitSet perhapsSeen() {
    progress();
    BitSet ids = new BitSet();
    ids.set(0, sentAtLastChange);
    return ids;
  }

  /** Tells whether all was read. What was read before a failure is still there. */
  boolean readInto(BitSet seen) {
    try {
      source.read((id, count, detail) -> indexOf(id).ifPresent(seen::set));
      return true;
    } catch (UnreadableEffects leftToTheFinalRead) {
      return false;
    }
  }

  OptionalInt indexOf(String id) {
    int index = messages.indexOf(id);
    return index >= 0 && index < traffic.publisher().sent()
        ? OptionalInt.of(index)
        : OptionalInt.empty();
  }
}
