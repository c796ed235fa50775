package dev.harrier.harness.message;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.subject.Subjects;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MessageFieldsTest {
  @Property(tries = 20, seed = "6")
  void valuesDifferFromMessageToMessageAndEveryKeyIsUsed(@ForAll long seed) {
    MessageFields fields = new MessageFields(seed, 8);

    Map.of("amount", "[1-9]\\d{0,2}\\.\\d\\d", "number", "[1-9]\\d{0,6}", "word", "[a-z]{6}")
        .forEach(
            (name, form) ->
                assertThat(
                        IntStream.range(99_999_000, 100_000_000)
                            .mapToObj(index -> fields.valueOf(name, index)))
                    .doesNotHaveDuplicates()
                    .allMatch(value -> value.matches(form)));
    assertThat(
            IntStream.range(0, 1_000)
                .map(index -> fields.keyOf(index).orElseThrow())
                .distinct()
                .sorted())
        .containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
  }

  @Test
  void aMessageCarriesTheValuesThatItsEffectIsHeldTo() {
    MessageCodec messages =
        new MessageCodec(
            Subjects.with("order: {keys: 3}\nmessages: {body: '${id} ${key} ${amount}'}"), 1);

    assertThat(new String(messages.build(5, MessageKind.OK, 0).body(), UTF_8).split(" ", -1))
        .containsExactly(
            messages.idOf(5),
            "" + messages.fields().keyOf(5).orElseThrow(),
            messages.fields().valueOf("amount", 5));
  }
}
