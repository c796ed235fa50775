package dev.harrier.consumer.internal.inbox;

import java.util.List;

/** A store whose handlers return {@link Outcome.Staged} effects, which commit later in batches. */
public non-sealed interface StagingStore<H> extends InboxStore<H> {
  /** Returns each one's outcome, in order. */
  List<Outcome> commit(List<Outcome.Staged> batch);
}
