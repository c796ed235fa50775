package dev.harrier.consumer.internal.outbox;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of a round's rows may be published now, with no I/O. Not thread-safe.
 *
 * <p>A key has one row in flight, because the broker may nack a message and accept the next. So has
 * a message id, because the broker names a message that it returns by nothing else.
 */
final class PublishOrder {
  private final Deque<Row> free = new ArrayDeque<>();
  private final Map<String, Deque<Row>> behindKey = new HashMap<>();
  private final Map<String, Deque<Row>> behindId = new HashMap<>();

  /** Takes rows in the order in which they were sent. */
  PublishOrder(List<Row> rows) {
    for (Row row : rows) {
      String key = row.orderKey();
      if (key == null || isFirst(behindKey, key, row)) {
        offer(row);
      }
    }
  }

  /** A row to publish, or null if there is none until another ends. */
  @Nullable Row next() {
    return free.poll();
  }

  /** Ends a publish. If it was not confirmed, the rest of its key stays unpublished. */
  void ended(Row row, boolean confirmed) {
    Row sameId = successor(behindId, row.messageId());
    if (sameId != null) {
      free.add(sameId);
    }
    String key = row.orderKey();
    Row sameKey = confirmed && key != null ? successor(behindKey, key) : null;
    if (sameKey != null) {
      offer(sameKey);
    }
  }

  private void offer(Row row) {
    if (isFirst(behindId, row.messageId(), row)) {
      free.add(row);
    }
  }

  /** Opens a line for the name, or else puts the row at the back of the line that is open. */
  private static boolean isFirst(Map<String, Deque<Row>> lines, String name, Row row) {
    Deque<Row> line = lines.putIfAbsent(name, new ArrayDeque<>(0));
    if (line != null) {
      line.add(row);
    }
    return line == null;
  }

  /** Takes the next row from a line, or else closes the line. */
  private static @Nullable Row successor(Map<String, Deque<Row>> lines, String name) {
    Deque<Row> line = lines.get(name);
    if (line == null || line.isEmpty()) {
      lines.remove(name);
      return null;
    }
    return line.remove();
  }
}
