package dev.harrier.harness.run;

import dev.harrier.harness.effect.EffectSink;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.process.Redaction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Writes the records of one effect's source into the ledger, in the order in which they come. */
final class FinalRead implements EffectSink {
  private static final int MOST_TEXTS = 200;
  private static final int MOST_WRONG_VALUES = 1_000;
  private static final int LONGEST_TEXT = 200;

  private final WatchedEffect effect;
  private final ValueComparison values;
  private final Recorder recorder;
  private final Redaction redaction;
  private final BitSet seen = new BitSet();
  private final List<Event.Stray> strays = new ArrayList<>();
  private int details;
  private int wrongValues;
  private long furtherStrays;
  private boolean torn;

  FinalRead(WatchedEffect effect, MessageCodec messages, Recorder recorder, Redaction redaction) {
    this.effect = effect;
    this.values = new ValueComparison(effect.entry().values(), messages);
    this.recorder = recorder;
    this.redaction = redaction;
  }

  /** The ids that have had the effect. */
  BitSet seen() {
    return seen;
  }

  @Override
  public void accept(String id, int count, @Nullable String detail) {
    accept(id, count, detail, Map.of());
  }

  @Override
  public void accept(String id, int count, @Nullable String detail, Map<String, String> record) {
    OptionalInt known = effect.indexOf(id);
    if (known.isEmpty()) {
      if (strays.size() < MOST_TEXTS) {
        strays.add(new Event.Stray(shown(id), count));
      } else {
        furtherStrays += count;
      }
      return;
    }
    int index = known.getAsInt();
    recorder.effect(index, effect.number(), count);
    if (seen.get(index) && detail != null && details++ < MOST_TEXTS) {
      recorder.event(new Event.EffectDetail(index, effect.named(redaction.apply(detail))));
    }
    seen.set(index);
    // The message of another queue may not even carry the fields.
    if (effect.isDueFor(index)) {
      values.of(index, record).forEach(mismatch -> wrong(index, mismatch));
    }
  }

  private void wrong(int index, ValueComparison.Mismatch mismatch) {
    String value = mismatch.seen() == null ? null : shown(mismatch.seen());
    if (effect.source().mayTearRecords() && mismatch.mayBeTorn()) {
      if (!torn) {
        doubt(
            "The log shows "
                + Names.quote(String.valueOf(value))
                + " for "
                + mismatch.field()
                + ". Either lines have run into each other, or effects.pattern picks more than the value.");
      }
      torn = true;
      return;
    }
    recorder.wrong(index, effect.number());
    if (wrongValues++ < MOST_WRONG_VALUES) {
      recorder.event(
          new Event.WrongValue(
              index, effect.number(), mismatch.field(), shown(mismatch.expected()), value));
    }
  }

  /** {@code anyMissing} says whether some message that is in no queue lacks this effect. */
  void recordStrays(boolean anyMissing) {
    if (anyMissing && !strays.isEmpty() && effect.source().mayTearRecords()) {
      doubt(
          "Some ids are missing from the log, and it shows others that were never sent, such as "
              + Names.quote(strays.get(0).id())
              + ". Either lines have run into each other, or effects.pattern picks more or less"
              + " than the id.");
      return;
    }
    strays.forEach(recorder::event);
    if (furtherStrays > 0) {
      recorder.event(new Event.Stray("(other ids)", furtherStrays));
    }
  }

  private void doubt(String reason) {
    recorder.event(new Event.Doubt(Event.Scope.EVIDENCE, effect.named(reason)));
  }

  private String shown(String text) {
    String hidden = redaction.apply(text);
    return hidden.substring(0, Math.min(hidden.length(), LONGEST_TEXT));
  }
}
