package dev.harrier.harness.fault.step;

import dev.harrier.harness.wire.Exchange;
import java.util.Set;

/**
 * Gives a step one signature even if its label differs from message to message, as with a key that
 * is a digest in Base64. Such a step would otherwise pass for chance traffic, and go untried.
 *
 * @param recurring the signatures that stay as they are
 */
record StableSignatures(Set<Exchange.Signature> recurring) {
  /** Ends a label of which only the first word is the same for every message. */
  static final String ANY_REST = " ...";

  Exchange.Signature of(Exchange.Signature seen) {
    if (recurring.contains(seen)) {
      return seen;
    }
    String verb = seen.label().replaceFirst("^\\d+ ", "").split(" ", 2)[0];
    return new Exchange.Signature(
        seen.server(), verb + ANY_REST, seen.kind(), seen.replies(), seen.refusable());
  }
}
