package dev.harrier.harness.run;

import dev.harrier.harness.effect.EffectSource;
import dev.harrier.harness.effect.Invariants;
import dev.harrier.harness.effect.UnreadableEffects;
import dev.harrier.harness.fault.Stage;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.message.Messages;
import dev.harrier.harness.process.Redaction;
import java.util.BitSet;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Reads the subject's effects into the ledger. */
final class EffectReader {
  private static final int MOST_TEXTS = 200;

  private final Stage stage;
  private final EffectSource source;
  private final Messages messages;
  private final Redaction redaction;
  private final BitSet applied = new BitSet();
  private int details;
  private int strays;
  private long furtherStrays;

  EffectReader(Stage stage, EffectSource source, Messages messages, Redaction redaction) {
    this.redaction = redaction;
    this.stage = stage;
    this.source = source;
    this.messages = messages;
  }

  /** How many ids have an effect so far, as far as that can be read while the subject runs. */
  long countApplied() {
    BitSet seen = new BitSet();
    try {
      source.read((id, count, detail) -> indexOf(id).ifPresent(seen::set));
    } catch (UnreadableEffects leftToTheFinalRead) {
      return 0;
    }
    return seen.cardinality();
  }

  void readAll() throws UnreadableEffects {
    Recorder recorder = stage.recorder();
    try {
      source.read(this::record);
    } finally {
      if (furtherStrays > 0) {
        recorder.event(new Event.Stray("(other ids)", furtherStrays));
      }
    }
    source.hidesDuplicates().ifPresent(why -> recorder.event(new Event.Note(why)));
    for (var each : Invariants.evaluate(stage.subject(), stage.sandbox(), applied.cardinality())) {
      recorder.event(
          new Event.Invariant(
              each.name(),
              redaction.apply(each.expected()),
              redaction.apply(each.actual()),
              each.holds()));
    }
    recorder.event(new Event.EffectsRead(source.showsDuplicates(), source.survivesKill()));
  }

  private void record(String id, int count, @Nullable String detail) {
    OptionalInt known = indexOf(id);
    if (known.isEmpty()) {
      if (strays++ < MOST_TEXTS) {
        String shown = redaction.apply(id);
        stage
            .recorder()
            .event(new Event.Stray(shown.substring(0, Math.min(shown.length(), 200)), count));
      } else {
        furtherStrays += count;
      }
      return;
    }
    int index = known.getAsInt();
    stage.recorder().effect(index, count);
    if (applied.get(index) && detail != null && details++ < MOST_TEXTS) {
      stage.recorder().event(new Event.EffectDetail(index, redaction.apply(detail)));
    }
    applied.set(index);
  }

  private OptionalInt indexOf(String id) {
    int index = messages.indexOf(id);
    return index >= 0 && index < stage.publisher().sent()
        ? OptionalInt.of(index)
        : OptionalInt.empty();
  }
}
