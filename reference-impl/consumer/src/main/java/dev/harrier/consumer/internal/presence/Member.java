package dev.harrier.consumer.internal.presence;

import dev.harrier.consumer.Presence;

/** A consumer, as presence sees it. */
public interface Member {
  Presence presence();

  /** Whether it has earned a heartbeat. */
  boolean isLive();
}
