package dev.harrier.harness.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.wire.MessageProgress;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EffectLagTest {
  private static final long SECOND = 1_000_000;

  private final EffectLag lag = new EffectLag();
  private final BitSet redelivered = ids();
  private final BitSet stored = ids();

  private static BitSet ids(int... ids) {
    BitSet set = new BitSet();
    IntStream.of(ids).forEach(set::set);
    return set;
  }

  private MessageProgress.Snapshot acked(int... ids) {
    return new MessageProgress.Snapshot(
        ids(ids), ids(ids), redelivered, stored, ids[ids.length - 1]);
  }

  @Test
  void aLossAmongPromptEffectsIsPlain() {
    lag.observe(0, acked(0, 1), ids(0));
    lag.observe(SECOND, acked(0, 1, 2), ids(0, 2));

    assertThat(lag.waitFor(ids(1), acked(0, 1, 2))).isEqualTo(EffectLag.PLAIN);
    assertThat(lag.ackedEarly()).isEmpty();
  }

  @Test
  void anEffectJustBehindItsAckIsAFindingAndNoReasonToWait() {
    lag.observe(0, acked(0), ids());
    lag.observe(5 * SECOND, acked(0, 1, 2), ids(0, 2));

    assertThat(lag.ackedEarly()).hasValue(0);
    assertThat(lag.waitFor(ids(1), acked(0, 1, 2))).isEqualTo(EffectLag.PLAIN);
  }

  @Test
  void effectsThatHaveTrailedMayTrailAgain() {
    lag.observe(0, acked(0), ids());
    lag.observe(SECOND, acked(0), ids());
    lag.observe(2 * SECOND, acked(0, 1, 2), ids(0, 2));

    assertThat(lag.waitFor(ids(1), acked(0, 1, 2))).isEqualTo(EffectLag.POLLER);
  }

  @Test
  void aStoredIdOrAMissingLastEffectMayStillCome() {
    assertThat(lag.waitFor(ids(2), acked(0, 1, 2))).isEqualTo(EffectLag.POLLER);
    stored.set(1);
    assertThat(lag.waitFor(ids(1), acked(0, 1, 2))).isEqualTo(EffectLag.POLLER);
  }

  @Test
  void neitherARetryNorAnOutboxAcksEarly() {
    stored.set(0);
    lag.observe(0, acked(0, 1), ids());
    redelivered.set(1);
    lag.observe(SECOND, acked(0, 1), ids(0, 1));

    assertThat(lag.ackedEarly()).isEmpty();
  }
}
