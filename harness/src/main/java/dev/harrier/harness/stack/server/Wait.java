package dev.harrier.harness.stack.server;

import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.StackException;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Polls a server, and turns an interrupt into the {@link StackException} that a stack promises. */
public final class Wait {
  private Wait() {}

  /** Says whether the condition came to hold in time. */
  public static boolean until(Duration limit, BooleanSupplier condition) {
    try {
      return Poll.until(condition, limit, Duration.ofMillis(25));
    } catch (InterruptedException e) {
      throw StackException.interrupted(e);
    }
  }
}
