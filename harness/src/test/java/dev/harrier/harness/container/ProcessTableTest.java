package dev.harrier.harness.container;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ProcessTableTest {
  private static ProcessTable table(String... lines) {
    return ProcessTable.parse(List.of(lines));
  }

  @Test
  void findsTheGroupsOfDescendantsInAnyOrderAndWhateverTheyAreCalled() {
    ProcessTable table =
        table(
            "12 (a) S 7 8 (b)) R 71 12 12 0 -1",
            "71 (celery worker) S 70 71 71 0 -1",
            "70 (tini) S 60 70 70 0 -1",
            "60 (shim) S 1 60 5 0 -1",
            "80 (another) S 60 80 80 0 -1",
            "half a line");

    assertThat(table.groupsUnder(70)).containsExactlyInAnyOrder(70L, 71L, 12L);
  }

  @Test
  void aGroupThatReachesOutsideTheContainerIsNeverSignalled() {
    ProcessTable table =
        table(
            "60 (shim) S 1 60 5 0 -1",
            "70 (sh) S 60 60 5 0 -1",
            "71 (sh) S 70 0 0 0 -1",
            "72 (sh) S 70 1 1 0 -1");

    assertThat(table.groupsUnder(70)).isEmpty();
  }
}
