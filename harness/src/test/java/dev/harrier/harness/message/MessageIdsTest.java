package dev.harrier.harness.message;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.subject.IdForm;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class MessageIdsTest {
  @Property(tries = 500, seed = "1")
  void anIdLeadsBackToItsIndexAndNoPartOfItLeadsAnywhere(
      @ForAll IdForm form, @ForAll long seed, @ForAll @IntRange(max = 799_999_999) int index) {
    var ids = new MessageIds(form, seed);
    String id = ids.idOf(index);

    assertThat(ids.indexOf(id)).isEqualTo(index);
    assertThat(ids.indexOf(id.toUpperCase(Locale.ROOT))).isEqualTo(index);
    for (int cut = 1; cut < id.length(); cut++) {
      assertThat(List.of(ids.indexOf(id.substring(0, cut)), ids.indexOf(id.substring(cut))))
          .containsOnly(-1);
    }
    assertThat(List.of(ids.indexOf(id + id), ids.indexOf("0" + id))).containsOnly(-1);
  }

  @Property(tries = 500, seed = "1")
  void otherTextIsNoId(@ForAll IdForm form, @ForAll String text) {
    assertThat(new MessageIds(form, 1).indexOf(text)).isEqualTo(-1);
  }

  @Test
  void storedRunsKeepTheirIds() {
    assertThat(Arrays.stream(IdForm.values()).map(form -> new MessageIds(form, 1).idOf(42)))
        .containsExactly("m42-681e3adc", "9d07cdd6-5929-49d0-9b3f-0be23c371aea", "112000042");
  }

  @Test
  void uuidsAreWellFormedAndBelongToOneSeed() {
    String id = new MessageIds(IdForm.UUID, 1).idOf(42);

    assertThat(UUID.fromString(id))
        .hasToString(id)
        .extracting(UUID::version, UUID::variant)
        .containsExactly(4, 2);
    assertThat(new MessageIds(IdForm.UUID, 2).indexOf(id)).isEqualTo(-1);
  }
}
