package dev.harrier.consumer.internal.lifecycle;

import static java.util.Objects.requireNonNullElse;

import dev.harrier.consumer.AuditEvent;
import dev.harrier.consumer.Identity;
import dev.harrier.consumer.Load;
import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.presence.AuditTrail;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Require;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds a consumer's lifecycle, and audits each change in the order that it happened. */
final class AuditedLifecycle {
  private static final String LIBRARY = "harrier";

  private final Identity identity;
  private final AuditTrail trail;
  private final Supplier<Load> load;
  private volatile Lifecycle lifecycle;
  private volatile Deadline drainBy = Deadline.now();
  private final Duration drainDeadline;

  /** The request that the next changes carry out, until its goal is reached. */
  private @Nullable Attribution request;

  private record Attribution(String operator, String reason) {}

  AuditedLifecycle(ConsumerConfig config, AuditTrail trail, Supplier<Load> load) {
    this.trail = trail;
    this.load = load;
    identity = config.identity();
    drainDeadline = config.drainDeadline();
    lifecycle = Lifecycle.initial(config.initiallyOffline());
  }

  Lifecycle get() {
    return lifecycle;
  }

  /** When the present drain must be over, counted from the request. */
  Deadline drainBy() {
    return drainBy;
  }

  /** {@code within} can shorten the drain that this begins. Zero does not. */
  synchronized void ask(State goal, String operator, String reason, Duration within) {
    Attribution cause =
        new Attribution(Require.text("the operator", operator), Require.text("the reason", reason));
    Lifecycle next = lifecycle.onAsked(goal);
    if (!next.equals(lifecycle)) {
      if (next.state() == State.DRAINING && lifecycle.state() != State.DRAINING) {
        drainBy =
            Deadline.after(
                within.isZero() || within.compareTo(drainDeadline) > 0 ? drainDeadline : within);
      }
      request = cause;
      move(next, cause);
    }
  }

  synchronized void subscribed(State mode) {
    move(lifecycle.onSubscribed(mode), requestOr("subscribed"));
  }

  synchronized void lost(String reason) {
    move(lifecycle.onLost(), new Attribution(LIBRARY, reason));
  }

  synchronized void drained() {
    move(lifecycle.onDrained(), requestOr("drained"));
  }

  /** Audits something that changes no state. */
  synchronized void incident(String reason) {
    audit(lifecycle.state(), new Attribution(LIBRARY, reason));
  }

  private Attribution requestOr(String reason) {
    return requireNonNullElse(request, new Attribution(LIBRARY, reason));
  }

  private void move(Lifecycle next, Attribution cause) {
    State from = lifecycle.state();
    lifecycle = next;
    if (next.state() != from) {
      audit(from, cause);
    }
    if (next.state() == next.goal()) {
      request = null;
    }
  }

  private void audit(State from, Attribution cause) {
    Instant now = Instant.ofEpochMilli(Instant.now().toEpochMilli());
    trail.record(
        new AuditEvent(
            now, identity, from, lifecycle.state(), cause.reason(), cause.operator(), load.get()));
  }
}
