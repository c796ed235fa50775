package dev.harrier.harness.fault.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.wire.Exchange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class HandlerTraceTest {
  /**
   * Each word is an exchange. A star marks one that names the message, and a digit one on another
   * connection than the first.
   */
  private static HandlerTrace trace(Set<String> idle, String... messages) {
    List<HandlerTrace.Seen> log = new ArrayList<>();
    List<HandlerTrace.Window> windows = new ArrayList<>();
    for (int id = 0; id < messages.length; id++) {
      int from = log.size();
      boolean settled = false;
      for (String word : messages[id].split(" ")) {
        String label = word.replaceAll("[*\\d]", "").replace("_", " ");
        int connection = word.matches(".*\\d") ? word.charAt(word.length() - 1) : 0;
        log.add(
            new HandlerTrace.Seen(
                "consumer-1",
                connection,
                signature(label),
                word.contains("*") ? Set.of(id) : Set.of(),
                settled));
        settled |= label.equals("ack");
      }
      windows.add(new HandlerTrace.Window(id, Set.of("consumer-1"), from, log.size()));
    }
    return HandlerTrace.of(
        log, windows, idle.stream().map(HandlerTraceTest::signature).collect(Collectors.toSet()));
  }

  private static Exchange.Signature signature(String label) {
    boolean ack = label.equals("ack");
    return new Exchange.Signature(
        "server", label, ack ? Exchange.Kind.SETTLEMENT : Exchange.Kind.REQUEST, !ack, false);
  }

  private static String[] fiveTimes(String message) {
    return Collections.nCopies(5, message).toArray(String[]::new);
  }

  private static List<String> names(List<TracedStep> steps) {
    return steps.stream().map(step -> step.signature().label() + "#" + step.occurrence()).toList();
  }

  @Test
  void workAfterTheAckIsAStepAndIsMarkedSo() {
    List<TracedStep> steps = trace(Set.of(), fiveTimes("insert* ack* commit*")).steps();

    assertThat(names(steps)).containsExactly("insert#1", "ack#1", "commit#1");
    assertThat(steps).extracting(TracedStep::afterSettlement).containsExactly(false, false, true);
  }

  @Test
  void aRequestWithoutTheIdIsAStepUnlessItAlsoComesWhenIdle() {
    assertThat(names(trace(Set.of("poll"), fiveTimes("poll2 insert* count ack* poll2")).steps()))
        .containsExactly("insert#1", "count#1", "ack#1");
  }

  @Test
  void anIdleRequestIsStillAStepInsideTheHandlersOwnConversation() {
    assertThat(
            names(trace(Set.of("commit"), fiveTimes("commit2 insert* commit ack* commit")).steps()))
        .containsExactly("insert#1", "commit#1", "ack#1");
  }

  @Test
  void whatCameForOneMessageIsReportedAndWhatCameForTwoIsAStep() {
    HandlerTrace trace =
        trace(
            Set.of(),
            "load* set* ack*",
            "set* audit* ack*",
            "set* ack*",
            "set* audit* ack*",
            "set* ack*");

    assertThat(names(trace.steps())).containsExactlyInAnyOrder("set#1", "audit#1", "ack#1");
    assertThat(trace.occasional()).containsExactly("load ...");
    assertThat(trace.steps())
        .filteredOn(step -> !step.always())
        .extracting(step -> step.signature().label())
        .containsExactly("audit");
  }

  @Test
  void aStepWhoseKeyDiffersForEachMessageIsFoundByItsFirstWord() {
    HandlerTrace trace =
        trace(
            Set.of(),
            "set_aGk set_total ack*",
            "set_Zmv set_total ack*",
            "set_YmF set_total ack*",
            "set_cXV set_total ack*",
            "set_eHl set_total ack*");

    assertThat(names(trace.steps())).containsExactly("set ...#1", "set total#1", "ack#1");
    StableSignatures signatures = trace.steps().get(0).signatures();
    assertThat(signatures.of(signature("set new")).label()).isEqualTo("set ...");
    assertThat(signatures.of(signature("set total")).label()).isEqualTo("set total");
  }

  @Test
  void aFailingPathAddsItsNewStepsWithTheAckThatFollowsEach() {
    String poison = "get* retry* ack* get* retry* ack* get* park* ack*";
    List<TracedStep> steps =
        trace(Set.of(), poison, poison).steps().stream()
            .map(
                step ->
                    new TracedStep(
                        step.signature(), true, step.occurrence(), false, true, step.signatures()))
            .toList();

    assertThat(
            names(
                new HandlerTrace(steps, Set.of())
                    .beyond(Set.of(signature("get"), signature("ack")))))
        .containsExactly("retry#1", "ack#1", "park#1", "ack#3");
  }

  @Property(tries = 200, seed = "18")
  void noiseNeitherHidesNorAddsNorReordersAStep(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> handler =
        new ArrayList<>(List.of("get*", "set*", "set*", "count", "post*", "ack*"));
    Collections.shuffle(handler, random);
    String[] messages = new String[5];
    for (int id = 0; id < messages.length; id++) {
      List<String> words = new ArrayList<>(handler);
      for (int pings = random.nextInt(4); pings > 0; pings--) {
        words.add(random.nextInt(words.size() + 1), "ping2");
      }
      messages[id] = String.join(" ", words) + (id == 2 ? " rare3" : "");
    }

    assertThat(trace(Set.of("ping"), messages).steps())
        .extracting(step -> step.signature().label())
        .containsExactlyElementsOf(handler.stream().map(word -> word.replace("*", "")).toList());
  }
}
