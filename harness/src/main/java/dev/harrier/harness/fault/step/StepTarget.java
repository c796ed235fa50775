package dev.harrier.harness.fault.step;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.wire.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * Which step a fault aims at, on whichever instance takes it first.
 *
 * @param step a label or its first words, such as {@code COMMIT}; {@code any} is each step that
 *     names a message
 * @param queue only for the messages that the load sent to this queue
 * @param occurrence counts one message's steps with that label; for {@code any}, all steps from now
 * @param withId only a step that names the message, or only one that does not
 * @param redelivered only a step for a message that has come again, as after another fault
 */
record StepTarget(
    @Default("any") String step,
    @Nullable String server,
    @Nullable String queue,
    @Default("1") int occurrence,
    @Nullable Boolean withId,
    @Default("false") boolean redelivered) {
  StepTarget {
    if (step.isBlank()) {
      throw new InvalidKey("step", "is empty. Give a label, such as COMMIT, or any.");
    }
    if (occurrence < 1) {
      throw new InvalidKey("occurrence", "must be at least 1.");
    }
  }

  boolean isAny() {
    return Names.same(step, "any");
  }

  boolean matches(Exchange.Signature signature, boolean namesMessage) {
    if ((server != null && !Names.same(server, signature.server()))
        || (withId != null && withId != namesMessage)) {
      return false;
    }
    String wanted =
        step.strip().replaceAll("\\s+", " ").replace(StableSignatures.ANY_REST, "") + " ";
    return isAny()
        ? namesMessage
        : (signature.label() + " ").regionMatches(true, 0, wanted, 0, wanted.length());
  }
}
