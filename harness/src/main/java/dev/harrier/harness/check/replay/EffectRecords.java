package dev.harrier.harness.check.replay;

import dev.harrier.harness.ledger.Event;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** All of a subject's effects. A ledger that names none has one, under the subject's promise. */
public final class EffectRecords {
  private EffectRecord[] all;
  private boolean anyExactlyOnce;

  EffectRecords(boolean exactlyOnce) {
    all = new EffectRecord[] {new EffectRecord(new Event.EffectNamed(0, "", exactlyOnce, false))};
    anyExactlyOnce = exactlyOnce;
  }

  void apply(Event event) {
    if (event instanceof Event.EffectNamed named) {
      all = Arrays.copyOf(all, named.effect() + 1);
      all[named.effect()] = new EffectRecord(named);
      anyExactlyOnce = stream().anyMatch(EffectRecord::exactlyOnce);
    } else if (event instanceof Event.SourceRead read) {
      all[read.effect()].read = read;
    } else if (event instanceof Event.EffectsRead read && all[0].read == null) {
      all[0].read = new Event.SourceRead(0, read.showsDuplicates(), read.survivesKill(), null);
    }
  }

  public EffectRecord get(int effect) {
    return all[effect];
  }

  public Stream<EffectRecord> stream() {
    return Stream.of(all);
  }

  /** With only one effect, no text needs to name it. */
  public boolean areSeveral() {
    return all.length > 1;
  }

  /** Whether a repeat of it is a duplicate. Where none is promised once only, all are counted. */
  public boolean countsRepeatsOf(EffectRecord effect) {
    return effect.exactlyOnce() || !anyExactlyOnce;
  }

  /** How often the message had the effect that it had most often. */
  public int most(int id) {
    int most = 0;
    for (EffectRecord each : all) {
      most = Math.max(most, each.count(id));
    }
    return most;
  }

  /** Whether the message has every effect that it must have. */
  public boolean complete(int id) {
    for (EffectRecord each : all) {
      if (each.isMissingFrom(id)) {
        return false;
      }
    }
    return true;
  }

  /** Whether some effect is in the way that the offence names, whatever the message's fate. */
  boolean show(Offence offence, int id) {
    for (EffectRecord each : all) {
      if (shows(each, offence, id)) {
        return true;
      }
    }
    return false;
  }

  /** The effects in which a message's offence lies. Empty if there is only one to choose from. */
  public List<String> namesBehind(Offence offence, int id) {
    return areSeveral()
        ? stream().filter(each -> shows(each, offence, id)).map(EffectRecord::name).toList()
        : List.of();
  }

  boolean shows(EffectRecord effect, Offence offence, int id) {
    return switch (offence) {
      case LOST, REMAINING, PARKED, EXPIRED -> effect.isMissingFrom(id);
      case DUPLICATED -> effect.count(id) > 1 && countsRepeatsOf(effect);
      case UNEXPECTED -> effect.count(id) > 0;
      case WRONG -> effect.wrong.get(id);
      case REORDERED -> effect.late.get(id) && effect.provesOrder();
      case UNROUTABLE, LEFTOVER, UNTIMED -> false;
    };
  }
}
