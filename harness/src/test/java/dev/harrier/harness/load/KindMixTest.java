package dev.harrier.harness.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.input.Source;
import dev.harrier.harness.input.Yaml;
import dev.harrier.harness.ledger.MessageKind;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class KindMixTest {
  @Property(tries = 100, seed = "6")
  void eachKindGetsItsShare(
      @ForAll long seed,
      @ForAll @IntRange(max = 50) int poison,
      @ForAll @IntRange(max = 49) int flaky) {
    Load load =
        Yaml.read(
            Source.of("load", "{poison: %d%%, flaky: %d%%}".formatted(poison, flaky)),
            Load.class,
            List.of());
    KindMix kinds = new KindMix(load, seed);

    List<MessageKind> drawn = Stream.generate(kinds::next).limit(1_000).toList();

    assertThat(Collections.frequency(drawn, MessageKind.POISON))
        .isBetween(poison * 10 - 1, poison * 10 + 1);
    assertThat(Collections.frequency(drawn, MessageKind.FLAKY))
        .isBetween(flaky * 10 - 2, flaky * 10 + 1);
  }
}
