package dev.harrier.consumer.internal.inbox;

import dev.harrier.consumer.RedisEffects;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What came of running a handler, or of committing its effects. */
public sealed interface Outcome {
  /** An outcome that carries no data. */
  enum Plain implements Outcome {
    APPLIED,
    DUPLICATE
  }

  /**
   * Another handler holds the message's claim.
   *
   * @param longestHold how long a holder that is neither stuck nor dead can keep it
   */
  record ClaimedElsewhere(Duration longestHold) implements Outcome {}

  /** Effects that wait for {@link StagingStore#commit}. */
  record Staged(StagingStore<?> store, String id, List<RedisEffects.Write> writes)
      implements Outcome {}

  /** An open transaction whose handler has returned. Its thread must commit it at once. */
  non-sealed interface Uncommitted extends Outcome {
    /** Whether the commit can insert the next message's record in the same round trip. */
    boolean canBeginNext();

    /** Commits, or throws as {@link InboxStore#process} does. */
    Outcome commit(@Nullable String nextId) throws Exception;
  }

  /** The message's own failure, which uses up a retry. */
  record Failed(Throwable cause) implements Outcome {}
}
