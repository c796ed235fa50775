package dev.harrier.harness.check;

import static dev.harrier.harness.check.History.expecting;
import static dev.harrier.harness.check.History.outcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.LedgerException;
import dev.harrier.reports.summary.Messages;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelTest {
  @Property(tries = 600, seed = "3")
  void theCountsAndTheVerdictAgreeWithANaiveModel(@ForAll long seed) {
    Model model = new Model(seed, true);

    Summary summary = History.judged(model.ledger()).summary();

    assertThat(summary.messages()).isEqualTo(model.counts());
    assertThat(outcome(summary)).isEqualTo(model.outcome());
    Statistics.label("verdict")
        .collect(summary.verdict())
        .coverage(
            seen ->
                Stream.of(Verdict.PASS, Verdict.FAIL, Verdict.INCONCLUSIVE)
                    .forEach(verdict -> seen.check(verdict).percentage(share -> share > 10)));
  }

  @Property(tries = 400, seed = "5")
  void severalEffectsValuesAndOrderAgreeWithANaiveModel(@ForAll long seed) {
    EffectsModel model = new EffectsModel(seed);

    Summary summary = History.judged(model.ledger()).summary();

    Messages messages = summary.messages();
    assertThat(model.counts().values())
        .containsExactly(
            messages.lost(),
            messages.duplicated(),
            messages.wrong(),
            Objects.requireNonNullElse(messages.reordered(), 0L));
    assertThat(messages.applied()).isEqualTo(model.applied());
    assertThat(outcome(summary)).isEqualTo(model.outcome());
    Statistics.label("outcome")
        .collect(outcome(summary))
        .coverage(
            seen ->
                Stream.of(
                        "pass",
                        "inconclusive",
                        "fail [lost]",
                        "fail [duplicated]",
                        "fail [wrong]",
                        "fail [reordered]")
                    .forEach(each -> seen.check(each).count(count -> count > 3)));
  }

  @Property(tries = 200, seed = "4")
  void aCutLedgerProvesOnlyTheDuplicatesAndStraysOfTheWholeOne(@ForAll long seed) {
    Model model = new Model(seed, false);
    byte[] ledger = model.ledger();
    int header = headerBytes(ledger);
    int length = header + new Random(seed).nextInt(ledger.length - header);

    Summary cut = History.judged(Arrays.copyOf(ledger, length)).summary();

    assertThat(outcome(cut)).matches("inconclusive|fail \\[(duplicated|unexpected|, )+]");
    assertThat(cut.messages().lost()).isZero();
    assertThat(cut.messages().duplicated()).isLessThanOrEqualTo(model.counts().duplicated());
    assertThat(cut.messages().unexpected()).isLessThanOrEqualTo(model.counts().unexpected());
  }

  @ParameterizedTest
  @CsvSource({"true, pass", "false, fail [lost]"})
  void aLedgerCutAtAnyByteIsNeitherAPassNorALoss(boolean applied, String uncut) {
    History history = expecting().confirmed(0).acked(0, 1);
    history.out.flush();
    history.out.effect(0, applied ? 1 : 0);
    history
        .event(new Event.Settled())
        .event(new Event.QueuesRead(0))
        .event(new Event.EffectsRead(true, true))
        .out
        .flush();
    assertThat(outcome(history.end())).isEqualTo(uncut);
    byte[] ledger = history.bytes();

    for (int length = 0; length < ledger.length; length++) {
      byte[] cut = Arrays.copyOf(ledger, length);
      if (length < headerBytes(ledger)) {
        assertThatThrownBy(() -> History.judged(cut)).isInstanceOf(LedgerException.class);
      } else {
        Summary summary = History.judged(cut).summary();
        assertThat(outcome(summary)).isEqualTo("inconclusive");
        assertThat(summary.messages().lost()).isZero();
      }
    }
  }

  /** The magic number, the version, and the first block with its length and checksum. */
  private static int headerBytes(byte[] ledger) {
    return 16 + ByteBuffer.wrap(ledger).getInt(8);
  }
}
