package dev.harrier.harness.check.replay;

import dev.harrier.harness.ledger.Event;
import java.util.BitSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One of a subject's effects: which messages had it, and how far its source can be relied on. */
public final class EffectRecord {
  private final Event.EffectNamed named;
  private final BitSet seen = new BitSet();
  private final SmallNumbers repeats = new SmallNumbers();
  final BitSet exempt = new BitSet();
  final BitSet wrong = new BitSet();

  /** The messages that had it only after a later message of their key had. */
  final BitSet late = new BitSet();

  /** Null unless its source was read in full. */
  Event.@Nullable SourceRead read;

  boolean mayLackRecords;

  EffectRecord(Event.EffectNamed named) {
    this.named = named;
  }

  /** Tells whether this is the first time that the message has it. */
  boolean add(int id, long count) {
    boolean first = count > 0 && !seen.get(id);
    if (first) {
      seen.set(id);
    }
    if (count > (first ? 1 : 0)) {
      repeats.set(id, repeats.get(id) + count - (first ? 1 : 0));
    }
    return first;
  }

  public int number() {
    return named.effect();
  }

  public String name() {
    return named.name();
  }

  public boolean exactlyOnce() {
    return named.exactlyOnce();
  }

  public boolean hasValues() {
    return named.hasValues();
  }

  public int count(int id) {
    return seen.get(id) ? 1 + repeats.get(id) : 0;
  }

  public boolean isMissingFrom(int id) {
    return !seen.get(id) && !exempt.get(id);
  }

  public boolean showsDuplicates() {
    return read != null && read.showsDuplicates();
  }

  /** Whether its source may have lost what a process had buffered. */
  public boolean mayLackRecords() {
    return mayLackRecords;
  }

  /** Why its source may not show the effects in their order, as a sentence. */
  public Optional<String> hidesOrder() {
    return read == null
        ? Optional.of("The effects were not read.")
        : Optional.ofNullable(read.hidesOrder());
  }

  /** A first record that died with its process would make a later repeat look late. */
  public boolean provesOrder() {
    return read != null && read.hidesOrder() == null && !mayLackRecords;
  }
}
