package dev.harrier.consumer.internal.presence;

import dev.harrier.consumer.Presence;

/**
 * A consumer's presence, with what only the fleet tool shows.
 *
 * @param wedged whether its handlers are stuck, in which case the public roster leaves it out
 * @param problem why it cannot work, or empty
 */
public record Heartbeat(Presence presence, boolean wedged, String problem) {}
