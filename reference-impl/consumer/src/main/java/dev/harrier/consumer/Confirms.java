package dev.harrier.consumer;

import dev.harrier.consumer.internal.support.Require;
import java.time.Duration;

/**
 * How a publisher waits for the broker's confirms.
 *
 * @param window how many publishes may be pending before callers wait
 * @param batched whether all that was sent must be confirmed before more is sent
 * @param resendAfter how long no confirm may come before what is in flight is sent again
 * @param deadline how long a publish may take in all, the wait for the window included
 */
public record Confirms(int window, boolean batched, Duration resendAfter, Duration deadline) {
  /** Rejects an empty window and times below a millisecond. */
  public Confirms {
    Require.between("the window", window, 1, 1_000_000);
    Require.positive("resendAfter", resendAfter);
    Require.positive("the deadline", deadline);
  }

  /** One message at a time, which keeps their order through resends. */
  public static Confirms single() {
    return batch(1);
  }

  /** Sends what is waiting, up to this many, then awaits all their confirms. */
  public static Confirms batch(int size) {
    return new Confirms(size, true, Duration.ofSeconds(5), Duration.ofSeconds(30));
  }

  /** Keeps up to 1,000 messages in flight. */
  public static Confirms async() {
    return async(1000);
  }

  /** Keeps up to this many messages in flight. */
  public static Confirms async(int window) {
    return new Confirms(window, false, Duration.ofSeconds(5), Duration.ofSeconds(30));
  }

  /** Changes how long a confirm may take. The default is 5 s. */
  public Confirms withResendAfter(Duration wait) {
    return new Confirms(window, batched, wait, deadline);
  }

  /** Changes how long a publish may take. The default is 30 s. */
  public Confirms withDeadline(Duration limit) {
    return new Confirms(window, batched, resendAfter, limit);
  }
}
