package dev.harrier.consumer.internal.inbox;

import dev.harrier.consumer.RedisEffects;
import java.util.List;

/** What came of running a handler, or of committing its effects. */
public sealed interface Outcome {
  /** An outcome that needs no more words. */
  enum Plain implements Outcome {
    APPLIED,
    DUPLICATE,
    /** Another consumer holds the message's claim. */
    CLAIMED_ELSEWHERE
  }

  /** Effects that wait for {@link Store#commit}. */
  record Staged(String id, List<RedisEffects.Write> writes) implements Outcome {}

  /** The message's own failure, which uses up a retry. */
  record Failed(Throwable cause) implements Outcome {}
}
