package dev.harrier.harness.fault.step;

import dev.harrier.harness.wire.Exchange;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * A step that a handler was seen to take.
 *
 * @param withId whether it, or its transaction, names the message
 * @param occurrence which of a message's steps of this kind it is, counting from 1
 * @param afterSettlement whether the delivery has been settled by then
 * @param always whether every traced message took it
 * @param signatures how the trace read each exchange's signature
 */
record TracedStep(
    Exchange.Signature signature,
    boolean withId,
    int occurrence,
    boolean afterSettlement,
    boolean always,
    StableSignatures signatures) {
  boolean settles() {
    return signature.kind().settles();
  }

  boolean sameAs(TracedStep other) {
    return signature.equals(other.signature)
        && withId == other.withId
        && occurrence == other.occurrence;
  }

  /** Finds this step when it is taken so many more times, for whichever message. */
  StepAim.Selector selectorAfter(int times) {
    OccurrenceCounter counter = new OccurrenceCounter(times);
    return (exchange, ids) -> matches(exchange) && counter.reached(Stream.of(0));
  }

  /** Finds this step when it is next taken for one of these messages. */
  StepAim.Selector selector(IntPredicate wanted) {
    OccurrenceCounter counter = new OccurrenceCounter(occurrence);
    return (exchange, ids) ->
        matches(exchange) && counter.reached(ids.stream().filter(wanted::test));
  }

  private boolean matches(Exchange exchange) {
    return signatures.of(exchange.signature()).equals(signature)
        && exchange.ids().isEmpty() != withId;
  }
}
