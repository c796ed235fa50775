package dev.harrier.consumer;

/** Where a consumer is in its lifecycle. */
public enum State {
  /** Waiting for the broker or the queue, to subscribe. */
  STARTING,
  /** Subscribed. */
  ONLINE,
  /** Subscribed with a prefetch of 1. */
  DEGRADED,
  /** Holding nothing and not subscribed, until told otherwise. */
  OFFLINE,
  /** Unsubscribed, and finishing or handing back what it holds. */
  DRAINING,
  /** Repairing a lost subscription, channel or connection. */
  RECOVERING,
  /** Ended for good. */
  STOPPED;

  /** Whether the broker delivers to a consumer in this state. */
  public boolean isSubscribed() {
    return this == ONLINE || this == DEGRADED;
  }
}
