package dev.harrier.consumer.internal.presence;

import dev.harrier.consumer.Presence;

/** A consumer, as presence sees it. */
public interface Member {
  Presence presence();

  /** False while its handlers are stuck, or its thread has died. */
  boolean isLive();
}
