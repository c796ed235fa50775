package dev.harrier.consumer.internal.presence;

import dev.harrier.consumer.Presence;
import java.util.Optional;

/** A consumer, as presence sees it. */
public interface Member {
  Presence presence();

  /** False while its handlers are stuck, or its thread has died. */
  boolean isLive();

  /** Why it cannot work, if anything is wrong. */
  Optional<String> problem();
}
