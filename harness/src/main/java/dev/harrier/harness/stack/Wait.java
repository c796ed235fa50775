package dev.harrier.harness.stack;

import dev.harrier.harness.process.Poll;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Polls a server, and turns an interrupt into the {@link StackException} that a stack promises. */
final class Wait {
  private Wait() {}

  /** Says whether the condition came to hold in time. */
  static boolean until(Duration limit, BooleanSupplier condition) {
    try {
      return Poll.until(condition, limit, Duration.ofMillis(25));
    } catch (InterruptedException e) {
      throw StackException.interrupted(e);
    }
  }
}
