package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.Network;
import dev.harrier.harness.wire.Relay;
import java.time.Duration;

/** A SIGKILL with which exactly those bytes arrive that the relay has passed so far. */
public final class ExactKill {
  /**
   * A quorum queue must commit an ack before it sees the connection end, or it may drop the ack.
   */
  public static final Duration ACK_HEAD_START = Duration.ofMillis(300);

  private ExactKill() {}

  /**
   * Quick enough for the relay's thread. {@link #finish} must follow.
   *
   * @param closeDelay when the broker learns that the connections have ended
   */
  public static void begin(Instance target, Relay relay, Duration closeDelay) {
    relay.run(
        () -> {
          target.broker().network().abandon(closeDelay);
          target.dependencies().network().abandon(Duration.ZERO);
          target.broker().abandonRequests();
          target.kill();
        });
  }

  /** Waits until the process has gone, and lets its successor connect. */
  public static void finish(Instance target) throws InterruptedException {
    try {
      target.awaitGone();
    } finally {
      target.networks().forEach(Network::accept);
    }
  }
}
