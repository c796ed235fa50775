package dev.harrier.consumer.internal.inbox;

import java.time.Duration;

/** Whose records an inbox keeps and for how long, and how long their handlers may run. */
public record InboxScope(String group, Duration retention, Duration handlerTimeout) {}
