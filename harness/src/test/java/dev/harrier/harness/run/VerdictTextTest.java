package dev.harrier.harness.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.reports.summary.Messages;
import org.junit.jupiter.api.Test;

class VerdictTextTest {
  @Test
  void aLossBeyondTheConfirmedMessagesIsExplained() {
    assertThat(VerdictText.counts(ofNineConfirmed(8, 1))).contains(", 1 lost\n");
    assertThat(VerdictText.counts(ofNineConfirmed(8, 2)))
        .contains(", 2 lost (1 unconfirmed and half done)\n");
  }

  private static Messages ofNineConfirmed(long applied, long lost) {
    return new Messages(10, 9, 0, 1, applied, 0, 0, 0, lost, 0, 0, 0, null, null, 0, 0);
  }
}
