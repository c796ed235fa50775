package dev.harrier.consumer;

import java.util.List;

/**
 * Reads presence and the audit stream from Redis. Thread-safe. While Redis is down its methods
 * throw {@link UnavailableException}, so an outage never reads as an empty fleet.
 */
public interface Roster extends AutoCloseable {
  /** Connects on first use. */
  static Roster open(String redisUrl) {
    return Implementation.load().roster(redisUrl);
  }

  /** The live consumers, by group and instance. */
  List<Presence> instances();

  /** The latest events, oldest first. */
  List<AuditEvent> audit(int limit);

  @Override
  void close();
}
