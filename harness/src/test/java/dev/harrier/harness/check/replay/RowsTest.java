package dev.harrier.harness.check.replay;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RowsTest {
  @Property(tries = 500, seed = "1")
  void aSumStaysInItsRangeAndTouchesNoOtherCell(
      @ForAll long row, @ForAll @IntRange(max = 7) int column, @ForAll int amount) {
    long sum = Rows.plus(row, column, amount);

    for (int each = 0; each < Long.BYTES; each++) {
      long exact = (long) Rows.cell(row, each) + (each == column ? amount : 0);
      assertThat(Rows.cell(sum, each)).isEqualTo(Math.max(0, Math.min(Rows.MAX, exact)));
    }
  }
}
