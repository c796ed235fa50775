package dev.harrier.consumer.internal.outbox;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * How long a relay waits before it looks at the table again. JDBC does not tell when a caller
 * commits, so the relay looks often while a message sent in this process is unpublished.
 * Thread-safe.
 */
final class PollSchedule {
  static final Duration EAGER = Duration.ofMillis(4);

  /** After this, a message is taken to be rolled back, or published by another relay. */
  static final Duration EXPECTED_FOR = Duration.ofSeconds(10);

  private static final int MOST_EXPECTED = 10_000;

  private final Duration idle;
  private final LongSupplier nanos;

  /** When each message was sent, oldest first. */
  private final Map<String, Long> expected = new LinkedHashMap<>();

  PollSchedule(Duration idle, LongSupplier nanos) {
    this.idle = idle;
    this.nanos = nanos;
  }

  /** Returns whether no other was expected, so that the relay may be in a long wait. */
  synchronized boolean expect(String messageId) {
    boolean first = expected.isEmpty();
    expected.remove(messageId);
    expected.put(messageId, nanos.getAsLong());
    if (expected.size() > MOST_EXPECTED) {
      expected.remove(expected.keySet().iterator().next());
    }
    return first;
  }

  synchronized void seen(String messageId) {
    expected.remove(messageId);
  }

  synchronized Duration pause() {
    long now = nanos.getAsLong();
    var sentAt = expected.values().iterator();
    while (sentAt.hasNext() && now - sentAt.next() > EXPECTED_FOR.toNanos()) {
      sentAt.remove();
    }
    return expected.isEmpty() || idle.compareTo(EAGER) < 0 ? idle : EAGER;
  }
}
