package dev.harrier.harness.subject;

import dev.harrier.harness.input.InvalidKey;

/**
 * The promise that the effects of one key come in the order sent.
 *
 * @param keys how many different values {@code ${key}} takes
 */
public record OrderSpec(int keys) {
  private static final int MAX_KEYS = 10_000;

  public OrderSpec {
    if (keys < 1 || keys > MAX_KEYS) {
      throw new InvalidKey("keys", "must be from 1 to " + MAX_KEYS + ".");
    }
  }
}
