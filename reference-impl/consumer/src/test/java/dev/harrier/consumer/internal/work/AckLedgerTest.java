package dev.harrier.consumer.internal.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AckLedgerTest {
  /** Plays a broker, which closes the channel over an ack for a tag that is not outstanding. */
  @Property(seed = "1")
  void eachFinishedTagIsAckedOnceAndNoOtherEver(@ForAll long seed) {
    Random random = new Random(seed);
    AckLedger ledger = new AckLedger();
    NavigableSet<Long> outstanding = new TreeSet<>();
    List<Long> inHand = new ArrayList<>();
    Set<Long> finished = new HashSet<>();
    long delivered = 0;
    for (int step = 0; step < 200; step++) {
      int action = random.nextInt(10);
      if (action < 4 || inHand.isEmpty()) {
        outstanding.add(++delivered);
        if (random.nextInt(50) > 0) {
          ledger.received(delivered, 1);
          inHand.add(delivered);
        }
      } else if (action < 7) {
        long tag = inHand.remove(random.nextInt(inHand.size()));
        ledger.finish(tag);
        finished.add(tag);
        assertThat(ledger.withdraw(tag)).isFalse();
      } else if (action == 7 && random.nextInt(10) == 0) {
        long tag = inHand.remove(random.nextInt(inHand.size()));
        ledger.skip(tag);
        ledger.finish(tag);
      } else if (action == 7) {
        long tag = inHand.remove(random.nextInt(inHand.size()));
        assertThat(ledger.withdraw(tag) && outstanding.remove(tag)).isTrue();
        ledger.finish(tag);
      } else {
        assertThat(ledger.unfinishedBytes()).isEqualTo(inHand.size());
        boolean stragglers = action == 9;
        for (AckLedger.Ack ack : ledger.take(stragglers)) {
          Set<Long> covered =
              outstanding.subSet(ack.multiple() ? 0 : ack.tag(), true, ack.tag(), true);
          assertThat(covered.contains(ack.tag()) && finished.containsAll(covered)).isTrue();
          covered.clear();
        }
        assertThat(!stragglers || Collections.disjoint(outstanding, finished)).isTrue();
      }
    }
  }

  @Test
  void workFinishedInOrderSharesOneFrame() {
    AckLedger ledger = new AckLedger();
    ledger.received(6, 1);
    LongStream.of(1, 2, 3, 5).forEach(ledger::finish);

    assertThat(ledger.take(true))
        .containsExactly(new AckLedger.Ack(3, true), new AckLedger.Ack(5, false));
    assertThat(ledger.unfinished()).isEqualTo(2);
  }
}
