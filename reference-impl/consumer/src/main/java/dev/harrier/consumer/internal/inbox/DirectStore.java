package dev.harrier.consumer.internal.inbox;

/** A store with nothing left to commit once {@link #process} has returned. */
public non-sealed interface DirectStore<H> extends InboxStore<H> {}
