package dev.harrier.harness.wire.amqp;

import dev.harrier.harness.wire.Relay;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The faults that wait for a frame on one link. Confined to the relay's thread, but for {@link
 * #await}.
 */
final class FrameTriggers {
  /** Without a frame, it waits for an ack that has yet to pass. */
  private static final class Trigger {
    private final @Nullable Frame frame;
    private final Supplier<InFlightSnapshot> action;
    private final CompletableFuture<InFlightSnapshot> result = new CompletableFuture<>();
    private long framesToGo;

    private Trigger(@Nullable Frame frame, long count, Supplier<InFlightSnapshot> action) {
      this.frame = frame;
      this.framesToGo = count;
      this.action = action;
    }
  }

  private final Relay relay;
  private final List<Trigger> waiting = new ArrayList<>();

  FrameTriggers(Relay relay) {
    this.relay = relay;
  }

  /** Sets a trigger on the relay's thread, and waits on the caller's. Empty if it did not fire. */
  Optional<InFlightSnapshot> await(
      Supplier<CompletableFuture<InFlightSnapshot>> arm, Duration within)
      throws InterruptedException {
    CompletableFuture<InFlightSnapshot> trigger = relay.call(arm);
    try {
      return Optional.of(trigger.get(within.toNanos(), TimeUnit.NANOSECONDS));
    } catch (TimeoutException e) {
      // Cancelling on the relay's thread means that the trigger cannot fire unnoticed.
      return relay.call(() -> trigger.cancel(false))
          ? Optional.empty()
          : Optional.of(trigger.join());
    } catch (ExecutionException e) {
      throw new IllegalStateException("an aimed fault failed: " + e.getCause(), e);
    } finally {
      trigger.cancel(false);
    }
  }

  /** Runs the action once the given number of such frames have passed. */
  CompletableFuture<InFlightSnapshot> after(
      Frame frame, long count, Supplier<InFlightSnapshot> action) {
    return add(new Trigger(frame, count, action));
  }

  /** Runs the action in place of letting the next ack pass. */
  CompletableFuture<InFlightSnapshot> insteadOfAck(Supplier<InFlightSnapshot> action) {
    return add(new Trigger(null, 1, action));
  }

  boolean withholdAck() {
    return fire(null);
  }

  private CompletableFuture<InFlightSnapshot> add(Trigger trigger) {
    waiting.add(trigger);
    return trigger.result;
  }

  /** Fires the triggers that this frame completes, and tells whether there were any. */
  boolean fire(@Nullable Frame frame) {
    if (waiting.isEmpty()) {
      return false;
    }
    boolean fired = false;
    for (Trigger trigger : waiting) {
      if (!trigger.result.isDone() && trigger.frame == frame && --trigger.framesToGo == 0) {
        fired = true;
        try {
          trigger.result.complete(trigger.action.get());
        } catch (RuntimeException e) {
          trigger.result.completeExceptionally(e);
        }
      }
    }
    waiting.removeIf(trigger -> trigger.result.isDone());
    return fired;
  }
}
