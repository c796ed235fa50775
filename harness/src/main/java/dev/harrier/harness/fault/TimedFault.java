package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.amqp.InFlightSnapshot;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The steps of a fault that begins with work in flight, and blocks all work while it lasts. */
public final class TimedFault {
  /** What happens between a fault's beginning and its end. */
  public interface Action {
    void run() throws InterruptedException;
  }

  private TimedFault() {}

  public static FaultResult run(
      Instance target,
      Injection injection,
      String what,
      Runnable begin,
      Duration lasts,
      Runnable end)
      throws InterruptedException {
    return run(target, injection, what, begin, () -> sleep(lasts), end);
  }

  public static FaultResult run(
      Instance target,
      Injection injection,
      String what,
      Runnable begin,
      Action meanwhile,
      Runnable end)
      throws InterruptedException {
    Optional<InFlightSnapshot> inFlight =
        target.broker().whenInFlight(begin, injection.aimWithin());
    if (inFlight.isEmpty()) {
      return FaultResult.NOTHING_IN_FLIGHT;
    }
    injection.landed(inFlight.get());
    try {
      meanwhile.run();
      injection.expectResume(target, injection.now());
    } finally {
      end.run();
    }
    return FaultResult.hit(what, inFlight.get());
  }

  /** Records that a fault has landed, and waits while it lasts. The caller ends it. */
  public static void hold(
      Instance target, Injection injection, InFlightSnapshot inFlight, Duration lasts)
      throws InterruptedException {
    injection.landed(inFlight);
    sleep(lasts);
    injection.expectResume(target, injection.now());
  }

  public static void sleep(Duration time) throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep(time.toNanos());
  }
}
