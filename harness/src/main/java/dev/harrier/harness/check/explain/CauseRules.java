package dev.harrier.harness.check.explain;

import dev.harrier.harness.check.explain.Trace.Step;
import dev.harrier.harness.check.replay.Events;
import dev.harrier.harness.check.replay.Fates;
import dev.harrier.harness.check.replay.Offence;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Header;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Settlement;

/**
 * Tells an offender's cause from its trace and from what is known of the run.
 *
 * @param anyEffect whether any message took effect
 * @param quorum whether the work queue is of the type that has a delivery limit
 * @param ttl whether the scenario gave the work queue a TTL
 * @param shared whether several instances took messages from the queue at once
 * @param byRequests whether the order is that of HTTP requests
 * @param acksEarly whether some message was seen to take effect only after its ack
 */
public record CauseRules(
    boolean anyEffect,
    boolean quorum,
    boolean ttl,
    boolean shared,
    boolean byRequests,
    boolean acksEarly) {

  static CauseRules of(Header header, Fates fates, Events events) {
    long instances =
        events
            .of(Event.Subscribed.class)
            .map(each -> events.instanceOf(each.connection()))
            .distinct()
            .count();
    return new CauseRules(
        fates.applied() > 0,
        "quorum".equals(header.settings().get("queue.type")),
        header.shortenedTimers().stream().anyMatch(timer -> timer.name().equals("message TTL")),
        instances > 1 && !events.has(Event.OneActiveConsumer.class),
        events.of(Event.Ordered.class).anyMatch(order -> !order.inSequence()),
        events.has(Event.AckedEarly.class));
  }

  public OffenceCause causeOf(Offence offence, Trace trace) {
    return switch (offence) {
      case LOST -> lost(trace);
      case DUPLICATED -> duplicated(trace);
      case UNEXPECTED -> unexpected(trace);
      case WRONG -> OffenceCause.WRONG_VALUE;
      case REORDERED -> reordered(trace);
      case REMAINING, LEFTOVER -> stillQueued(trace);
      case PARKED ->
          trace.deliveries() == 0 || trace.wentBackToQueue()
              ? OffenceCause.PARKED_BY_BROKER
              : OffenceCause.GIVEN_UP;
      case EXPIRED -> OffenceCause.EXPIRED;
      case UNTIMED -> neverAcked(trace);
      case UNROUTABLE -> OffenceCause.RETURNED_UNROUTABLE;
    };
  }

  private OffenceCause lost(Trace trace) {
    if (trace.had(Step.UNCONFIRMED)) {
      return OffenceCause.UNCONFIRMED_HALF_DONE;
    }
    return trace.last() != null && trace.last().completes()
        ? lostBySubject(trace)
        : lostByBroker(trace);
  }

  private OffenceCause lostBySubject(Trace trace) {
    if (trace.last() == Settlement.REJECTED) {
      return OffenceCause.REJECTED_WITHOUT_ROUTE;
    }
    if (!anyEffect && trace.kind() == MessageKind.OK) {
      return trace.effects() > 0 ? OffenceCause.NEVER_ALL_EFFECTS : OffenceCause.NO_EFFECTS_AT_ALL;
    }
    if (trace.had(Step.ACCEPTED) && trace.kind() == MessageKind.OK) {
      return OffenceCause.ACCEPTED_NOT_DONE;
    }
    if (trace.last() == Settlement.AUTO_ACKED) {
      return OffenceCause.AUTO_ACKED;
    }
    boolean interrupted = trace.had(Step.TAKEN_BACK) || trace.had(Step.REQUEUED);
    // Where acks follow the effects, a later crash of the process that acked explains nothing.
    if (interrupted && trace.effects() > 0 && trace.kind() == MessageKind.OK && !acksEarly) {
      return OffenceCause.REST_SKIPPED_ON_REDELIVERY;
    }
    // Poison would have had no effect however long its process had lived.
    if (trace.kind() != MessageKind.POISON && trace.holderEnd() != Processes.End.NONE) {
      return trace.holderEnd() == Processes.End.DIED
          ? OffenceCause.ACKED_THEN_KILLED
          : OffenceCause.ACKED_THEN_STOPPED;
    }
    if (trace.kind() != MessageKind.OK) {
      return OffenceCause.ACKED_AFTER_FAILURE;
    }
    if (trace.effects() > 0) {
      return interrupted ? OffenceCause.REST_SKIPPED_ON_REDELIVERY : OffenceCause.ACKED_HALF_DONE;
    }
    return interrupted ? OffenceCause.SKIPPED_ON_REDELIVERY : OffenceCause.ACKED_WITHOUT_EFFECT;
  }

  private OffenceCause reordered(Trace trace) {
    if (trace.had(Step.REQUEUED)) {
      return OffenceCause.OVERTAKEN_AFTER_REQUEUE;
    }
    if (trace.had(Step.TAKEN_BACK)) {
      return OffenceCause.OVERTAKEN_AFTER_INTERRUPTION;
    }
    if (trace.kind() == MessageKind.FLAKY) {
      return OffenceCause.OVERTAKEN_DURING_RETRY;
    }
    if (byRequests) {
      return OffenceCause.OVERTAKEN_AFTER_REPLY;
    }
    return shared ? OffenceCause.COMPETING_CONSUMERS : OffenceCause.CONCURRENT_HANDLERS;
  }

  private OffenceCause lostByBroker(Trace trace) {
    if (ttl) {
      return OffenceCause.EXPIRED_WITHOUT_ROUTE;
    }
    if (trace.deliveries() == 0) {
      return OffenceCause.NEVER_DELIVERED;
    }
    return quorum && trace.deliveries() > 1
        ? OffenceCause.DELIVERY_LIMIT
        : OffenceCause.GONE_AFTER_RETURN;
  }

  private static OffenceCause duplicated(Trace trace) {
    if (trace.effects() > trace.deliveries()) {
      return trace.deliveries() == 0
          ? OffenceCause.NO_COMMON_CAUSE
          : OffenceCause.REPEATED_WITHOUT_REDELIVERY;
    }
    if (trace.had(Step.TAKEN_BACK)) {
      return OffenceCause.ACK_LOST;
    }
    if (trace.had(Step.REQUEUED)) {
      return OffenceCause.REQUEUED_AFTER_EFFECT;
    }
    return trace.had(Step.SENT_AGAIN) ? OffenceCause.PUBLISHED_TWICE : OffenceCause.COPY_DONE_AGAIN;
  }

  private static OffenceCause unexpected(Trace trace) {
    if (!trace.had(Step.SENT)) {
      return OffenceCause.NEVER_SENT;
    }
    return trace.refused() ? OffenceCause.REFUSED_APPLIED : OffenceCause.POISON_APPLIED;
  }

  private static OffenceCause stillQueued(Trace trace) {
    if (trace.deliveries() == 0) {
      return OffenceCause.NOT_CONSUMED;
    }
    if (!trace.wentBackToQueue()) {
      return OffenceCause.COPY_WAITING;
    }
    return trace.had(Step.REQUEUED) ? OffenceCause.REQUEUE_LOOP : OffenceCause.NEVER_SETTLED;
  }

  private static OffenceCause neverAcked(Trace trace) {
    if (trace.deliveries() == 0) {
      return OffenceCause.NO_COMMON_CAUSE;
    }
    return trace.last() == Settlement.REJECTED
        ? OffenceCause.REJECTED_AFTER_EFFECT
        : OffenceCause.NEVER_SETTLED;
  }
}
