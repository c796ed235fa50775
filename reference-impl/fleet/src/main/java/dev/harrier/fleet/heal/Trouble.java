package dev.harrier.fleet.heal;

import dev.harrier.fleet.control.Instance;
import org.jspecify.annotations.Nullable;

/**
 * A reason to start one more process.
 *
 * @param sick the instance to retire once that is consuming, if any
 * @param stuck whether it finishes nothing, so that a long drain would only hold its messages up
 */
record Trouble(String reason, @Nullable Instance sick, boolean stuck) {
  static Trouble wedged(Instance sick, String symptom) {
    return new Trouble(sick.name() + " is wedged: " + symptom, sick, true);
  }

  static Trouble overloaded(Instance sick, String symptom) {
    return new Trouble(sick.name() + " is overloaded: " + symptom, sick, false);
  }
}
