package dev.harrier.harness.effect;

import dev.harrier.harness.input.Source;
import dev.harrier.harness.input.Yaml;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Reads a source for a test. */
final class Effects {
  private Effects() {}

  /** Each id, as often as it had an effect. */
  static List<String> idsIn(EffectSource source) throws UnreadableEffects {
    List<String> ids = new ArrayList<>();
    source.read((id, count, detail) -> ids.addAll(Collections.nCopies(count, id)));
    return ids;
  }

  static <T extends EffectSpec> T spec(Class<T> type, String yaml) {
    return Yaml.read(Source.of("effects", yaml), type, List.of());
  }
}
