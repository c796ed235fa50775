package dev.harrier.harness.check;

import static dev.harrier.harness.check.History.check;
import static dev.harrier.harness.check.History.expecting;
import static dev.harrier.harness.check.History.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.reports.summary.Cause;
import dev.harrier.reports.summary.Story;
import dev.harrier.reports.summary.Summary;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A subject whose messages each write a row and send an e-mail. */
class SeveralEffectsTest {
  private static final int ROW = 0;
  private static final int EMAIL = 1;
  private static final Event KILL = new Event.Exited("consumer-2", 137, true);

  private static History shop(String... expectations) {
    return expecting(expectations)
        .effects("row", "email")
        .confirmed(0)
        .acked(0, 1)
        .had(0, ROW, EMAIL);
  }

  private static List<String> ending(Story story) {
    return story.lines().stream()
        .filter(line -> line.atMillis() == null)
        .map(Story.Line::text)
        .toList();
  }

  @Test
  void aMessageThatLacksOneIsLostAndEverythingSaysWhich() {
    History history = shop().confirmed(1).delivered(1, 2, false).delivered(1, 1, true);
    Summary summary = history.settled(1, 1, Settlement.ACKED).had(1, ROW).read(2).settle();

    assertThat(summary.reason()).isEqualTo("1 message was lost (1 without \"email\").");
    assertThat(summary.messages().applied()).isOne();
    assertThat(summary.causes().get(0).key()).isEqualTo("rest-skipped-on-redelivery");
    assertThat(summary.causes().get(0).evidence()).contains("without \"email\"");
    assertThat(summary.stories().get(0).problem())
        .isEqualTo("half done (without \"email\"), and in no queue");
    assertThat(ending(summary.stories().get(0)))
        .containsExactly("effect \"row\" found", "effect \"email\" not found");
  }

  @Test
  void aLaterCrashIsBlamedForTheMissingEffectOnlyIfTheServiceAcksEarly() {
    assertThat(halfDoneBeforeACrash(shop())).isEqualTo("rest-skipped-on-redelivery");
    assertThat(halfDoneBeforeACrash(shop().event(new Event.AckedEarly(0))))
        .isEqualTo("acked-then-killed");
  }

  private static String halfDoneBeforeACrash(History history) {
    history
        .confirmed(1)
        .delivered(1, 1, false)
        .delivered(1, 2, true)
        .settled(1, 2, Settlement.ACKED);
    return history
        .millis(5)
        .event(KILL)
        .millis(5)
        .had(1, ROW)
        .read(2)
        .settle()
        .causes()
        .get(0)
        .key();
  }

  @Test
  void eitherOneTwiceIsADuplicate() {
    Summary summary = shop().had(0, EMAIL).read(2).settle();

    assertThat(summary.reason())
        .isEqualTo("1 message was applied more than once (1 in \"email\").");
    assertThat(ending(summary.stories().get(0))).contains("effect \"email\" found 2 times");
    assertThat(outcome(shop().read(2).settle())).isEqualTo("pass");
  }

  @Test
  void anEffectThatIsPromisedAtLeastOnceMayRepeatAndMayHideThat() {
    History history =
        expecting().effects("row").event(new Event.EffectNamed(EMAIL, "email", false, false));
    history.confirmed(0).acked(0, 1).had(0, ROW, EMAIL, EMAIL).read(1);

    assertThat(history.event(new Event.SourceRead(EMAIL, false, true, null)).settle().reason())
        .contains("none took effect twice in \"row\"; every expectation held. 1 message repeated");
  }

  @Test
  void aSourceThatHidesDuplicatesLeavesOnlyItsOwnUnproved() {
    Event hides = new Event.SourceRead(EMAIL, false, true, null);

    assertThat(shop().read(1).event(hides).settle().reason())
        .startsWith("Effect \"email\": The effect source cannot show");
    assertThat(outcome(shop().had(0, ROW).read(1).event(hides).settle()))
        .isEqualTo("fail [duplicated]");
  }

  @Test
  void aBufferedLogExcusesOnlyWhatIsMissingFromIt() {
    History history =
        shop()
            .event(KILL)
            .confirmed(1)
            .acked(1, 1)
            .had(1, ROW)
            .confirmed(2)
            .acked(2, 1)
            .had(2, EMAIL);

    Summary summary =
        history.read(1).event(new Event.SourceRead(EMAIL, true, false, null)).settle();

    assertThat(summary.reason()).isEqualTo("1 message was lost (1 without \"row\").");
    assertThat(summary.messages().unaccounted()).isOne();
    assertThat(summary.stories()).extracting(Story::id).containsExactly("m2");
  }

  @ParameterizedTest
  @CsvSource({"PARKED, parked", "EXPIRED, expired", "WAITING, remaining"})
  void aHalfDoneMessageInAQueueIsNeitherAppliedNorLost(Place place, String broken) {
    Summary summary = shop().confirmed(1).acked(1, 1).had(1, ROW).found(1, place).read(2).settle();

    assertThat(outcome(summary)).isEqualTo("fail [" + broken + "]");
    assertThat(summary.reason()).contains("1 without \"email\"");
    assertThat(summary.messages().applied()).isOne();
  }

  @Test
  void aPassThatAllowsParkingSaysThatSomeAreHalfDone() {
    Summary summary =
        shop("parked=any").confirmed(1).had(1, ROW).found(1, Place.PARKED).read(2).settle();

    assertThat(outcome(summary)).isEqualTo("pass");
    assertThat(summary.notes()).singleElement().asString().contains("1 had some of their effects");
  }

  @Test
  void anUnconfirmedMessageIsDoneInFullOrNotAtAll() {
    Summary half = shop().sent(1, MessageKind.OK).had(1, ROW).read(2).settle();

    assertThat(outcome(half)).isEqualTo("fail [lost]");
    assertThat(half.causes()).extracting(Cause::key).containsExactly("unconfirmed-half-done");
    assertThat(outcome(shop().sent(1, MessageKind.OK).read(2).settle())).isEqualTo("pass");
    History droppedByTheBroker = shop().sent(1, MessageKind.OK).delivered(1, 1, false);
    assertThat(outcome(droppedByTheBroker.had(1, ROW).read(2).settle())).isEqualTo("pass");
  }

  @ParameterizedTest
  @CsvSource({"false, 0, fail [unexpected]", "true, 0, pass", "true, 1, fail [unexpected]"})
  void poisonMayHaveTheEffectsOfEarlierServicesOnly(boolean pipeline, int emails, String outcome) {
    History history = pipeline ? shop().event(new Event.SeveralHops()) : shop();
    history.sent(1, MessageKind.POISON, Answer.CONFIRMED).had(1, ROW).out.effect(1, EMAIL, emails);

    assertThat(outcome(history.found(1, Place.PARKED).read(2).settle())).isEqualTo(outcome);
  }

  @Test
  void aMessageNeedsOnlyTheEffectsOfItsQueue() {
    History history = shop().confirmed(1).acked(1, 1);
    history.out.exempt(1, EMAIL);

    assertThat(history.had(1, ROW).read(2).settle().messages().applied()).isEqualTo(2);
  }

  @Test
  void aWrongValueIsProvedOnAnyEvidenceAndItsStoryHasBothValues() {
    History history =
        shop("wrong=0").event(new Event.WrongValue(0, EMAIL, "amount", "19.90", "19"));
    history.event(new Event.WrongValue(0, EMAIL, "to", "ann", null)).out.wrong(0, EMAIL);

    Summary summary = history.cutOff();

    assertThat(summary.reason())
        .isEqualTo("1 message was applied with a wrong value (1 in \"email\").");
    assertThat(summary.messages().wrong()).isOne();
    assertThat(summary.causes()).extracting(Cause::key).containsExactly("wrong-value");
    assertThat(ending(summary.stories().get(0)))
        .contains(
            "effect \"email\" has amount \"19\", where the message had \"19.90\"",
            "effect \"email\" has no to, where the message had \"ann\"");
  }

  @Test
  void valuesThatNobodyCheckedAreNeverReportedAsRight() {
    History history = expecting("wrong=0").event(new Event.Required(List.of("wrong"))).done(0);

    Summary summary = history.settle();

    assertThat(outcome(summary)).isEqualTo("inconclusive");
    assertThat(summary.messages().wrong()).isNull();
    assertThat(check(summary, "wrong").note()).isEqualTo("The subject file has no values.");
  }
}
