package dev.harrier.fleet.control;

import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.steering.Order;
import dev.harrier.consumer.internal.steering.Target;
import java.time.Duration;

/** Who gives a command, and why. */
public record Attribution(String operator, String reason) {
  private static final int LONGEST = 1000;

  public Attribution {
    operator = checked("an operator", operator);
    reason = checked("a reason", reason);
  }

  private static String checked(String what, String text) {
    Arguments.require(
        !text.isBlank() && text.length() <= LONGEST,
        "The audit trail needs " + what + ", of at most " + LONGEST + " characters.");
    return text.strip();
  }

  Order order(Target target, State goal, String command, Duration within, boolean wakes) {
    return new Order(target, goal, command, operator, reason, within, 0, wakes);
  }
}
