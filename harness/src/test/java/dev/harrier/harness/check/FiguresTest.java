package dev.harrier.harness.check;

import static dev.harrier.harness.check.History.expecting;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.harrier.harness.check.timeline.SendTimes;
import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Ledgers;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Fault;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Timeline;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The figures that reports draw and comparisons judge. */
class FiguresTest {
  /** One message before a fault at 250 ms, one that it delays until 750 ms, and two after. */
  private static History disturbed() {
    History history = expecting().done(0).event(new Event.Depth(3, 1)).millis(249);
    history.event(new Event.FaultBegan(1, "reset", "consumer-1")).interrupted(1, "consumer-1");
    history.confirmed(1).millis(100).event(new Event.FaultEnded(1, true, "hit"));
    history.millis(399).acked(1, 1).effect(1).event(new Event.Depth(0, 2));
    return history.done(2).millis(248).done(3).millis(250);
  }

  @Test
  void theTimelineCountsEachStepAndKeepsTheLastDepth() {
    Summary summary = disturbed().settle();
    Timeline timeline = summary.timeline();

    assertThat(timeline.bucketMillis()).isEqualTo(250);
    assertThat(timeline.offered()).containsExactly(1L, 1L, 0L, 2L, 0L, 0L);
    assertThat(timeline.completed()).containsExactly(1L, 0L, 0L, 2L, 1L, 0L);
    assertThat(timeline.samples()).isEqualTo(timeline.completed());
    assertThat(timeline.backlog()).containsExactly(3L, 3L, 3L, 0L, 0L, 0L);
    assertThat(timeline.unacknowledged()).containsExactly(1L, 1L, 1L, 2L, 2L, 2L);
    assertThat(summary.throughputPerSecond()).isEqualTo(4);
    assertThat(summary.run().durationMillis()).isEqualTo(1_250);
    assertThat(summary.faults())
        .containsExactly(
            new Fault(
                "reset",
                "consumer-1",
                250,
                350,
                true,
                "hit",
                500L,
                null,
                new Fault.Recovery(750L, 750, true)));
  }

  @Test
  void whatFallsOutsideTheTimelineCountsAtItsEnds() {
    History history = expecting().millis(300).done(0);
    history.out.sent(1, MessageKind.OK, 0);
    history.event(new Event.Stopping()).millis(5_000).done(2);

    assertThat(history.settle().timeline().offered()).containsExactly(1L, 2L);
    assertThat(expecting().settle().throughputPerSecond()).isZero();
  }

  @Test
  void theIntervalLogsHaveALineForEachSecondWithSamples() {
    History history =
        expecting()
            .done(0)
            .done(1)
            .millis(2_000)
            .confirmed(2)
            .done(2)
            .sent(3, MessageKind.OK, Answer.NACKED);
    history.settle();

    long start = Ledgers.EPOCH_MILLIS + History.START_MICROS / 1_000;
    Judgement judgement = History.judged(history.bytes());

    for (String log : List.of(judgement.latencyLog(), judgement.confirmLog())) {
      HistogramLogReader reader =
          new HistogramLogReader(new ByteArrayInputStream(log.getBytes(UTF_8)));
      assertThat(Stream.generate(() -> (Histogram) reader.nextIntervalHistogram()).limit(2))
          .extracting(
              Histogram::getStartTimeStamp, Histogram::getEndTimeStamp, Histogram::getTotalCount)
          .containsExactly(
              tuple(start, start + 1_000, 2L), tuple(start + 2_000, start + 3_000, 1L));
      assertThat(reader.nextIntervalHistogram()).isNull();
      assertThat(log).contains("in microseconds", "log format version", "\"StartTimestamp\"");
    }
  }

  @Test
  void messagesFarApartInNumberOrTimeKeepTheirOwnSchedule() {
    SendTimes schedule = new SendTimes();
    Map<Integer, Long> due =
        new TreeMap<>(
            Map.of(
                0,
                7L,
                1,
                7L + Integer.MAX_VALUE,
                2,
                8L + Integer.MAX_VALUE,
                16_384,
                1L << 40,
                16_385,
                5L,
                70_000,
                9L));
    due.forEach(schedule::put);

    due.forEach((id, micros) -> assertThat(schedule.microsSince(id, micros + 42)).isEqualTo(42));
  }

  @ParameterizedTest
  @CsvSource({"0, 0 ms", "1234, 1.23 ms", "999499, 999 ms", "999500, 1 s", "125400000, 125 s"})
  void aTimeHasThreeDigits(long micros, String text) {
    assertThat(Words.time(micros)).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(longs = {-1_000, 1_000})
  void aLatePublishCountsWhereItWasScheduled(long micros) {
    History history = expecting().millis(300).done(0);
    history.out.sent(1, MessageKind.OK, History.START_MICROS + micros);

    assertThat(history.settle().timeline().offered()).containsExactly(1L, 1L);
  }

  @Test
  void aCutOffRunLastsUntilItsLastEventAndOneOfNoLengthHasNoRate() {
    History instant =
        expecting().confirmed(0).delivered(0, 1, false).settled(0, 1, Settlement.ACKED);

    assertThat(expecting().millis(700).event(new Event.Depth(0, 0)).cutOff().run().durationMillis())
        .isEqualTo(700);
    assertThat(instant.effect(0).settle().throughputPerSecond()).isZero();
  }
}
