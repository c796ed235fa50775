package dev.harrier.harness.wire;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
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
final class Aims {
  /** Without a frame, it waits for an ack that has yet to pass. */
  private static final class Aim {
    private final @Nullable Frame frame;
    private final Supplier<Caught> strike;
    private final CompletableFuture<Caught> result = new CompletableFuture<>();
    private long framesToGo;

    private Aim(@Nullable Frame frame, long count, Supplier<Caught> strike) {
      this.frame = frame;
      this.framesToGo = count;
      this.strike = strike;
    }
  }

  private final Relay relay;
  private final List<Aim> waiting = new ArrayList<>();

  Aims(Relay relay) {
    this.relay = relay;
  }

  /** Takes aim on the relay's thread, and waits on the caller's. Empty if nothing was struck. */
  Optional<Caught> await(Callable<CompletableFuture<Caught>> arm, Duration within)
      throws InterruptedException {
    CompletableFuture<Caught> aim = relay.call(arm);
    try {
      return Optional.of(aim.get(within.toNanos(), TimeUnit.NANOSECONDS));
    } catch (TimeoutException e) {
      // Giving up on the relay's thread leaves no moment for a strike that nobody learns of.
      return relay.call(() -> aim.cancel(false)) ? Optional.empty() : Optional.of(aim.join());
    } catch (ExecutionException e) {
      throw new IllegalStateException("an aimed fault failed: " + e.getCause(), e);
    } finally {
      aim.cancel(false);
    }
  }

  /** Strikes as the given number of such frames have passed. */
  CompletableFuture<Caught> after(Frame frame, long count, Supplier<Caught> strike) {
    return add(new Aim(frame, count, strike));
  }

  /** Strikes in place of letting the next ack pass. */
  CompletableFuture<Caught> insteadOfAck(Supplier<Caught> strike) {
    return add(new Aim(null, 1, strike));
  }

  void passed(Frame frame) {
    fire(frame);
  }

  boolean withholdAck() {
    return fire(null);
  }

  private CompletableFuture<Caught> add(Aim aim) {
    waiting.add(aim);
    return aim.result;
  }

  private boolean fire(@Nullable Frame frame) {
    if (waiting.isEmpty()) {
      return false;
    }
    boolean fired = false;
    for (Aim aim : waiting) {
      if (!aim.result.isDone() && aim.frame == frame && --aim.framesToGo == 0) {
        fired = true;
        try {
          aim.result.complete(aim.strike.get());
        } catch (RuntimeException e) {
          aim.result.completeExceptionally(e);
        }
      }
    }
    waiting.removeIf(aim -> aim.result.isDone());
    return fired;
  }
}
