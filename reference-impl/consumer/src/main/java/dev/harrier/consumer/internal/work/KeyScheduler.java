package dev.harrier.consumer.internal.work;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Decides which messages may start: the oldest of each key, once the one before it has finished and
 * no thread is still inside a handler for that key. No I/O and no clock. Not thread-safe.
 *
 * <p>A report about a message that is not its key's started one is ignored, since a replaced
 * channel's messages can report late.
 */
final class KeyScheduler<T extends KeyScheduler.Item> {
  /** A message, told from others by its identity. */
  interface Item {
    String key();

    /** Rises with each delivery. */
    long sequence();

    /** Whether no other message may be under way beside it. */
    boolean exclusive();
  }

  private enum State {
    /** An earlier call of the key's handler has not returned. */
    BLOCKED,
    READY,
    STARTED,
    /** The first message has failed, and waits for its retry. */
    PAUSED
  }

  /** One key's unfinished messages, of which there is at least one. The state is the first's. */
  private final class KeyQueue {
    final Deque<T> items = new ArrayDeque<>();
    State state = State.BLOCKED;
  }

  private final Map<String, KeyQueue> queues = new HashMap<>();
  private final Queue<KeyQueue> ready =
      new PriorityQueue<>(Comparator.comparingLong(queue -> queue.items.getFirst().sequence()));

  /** How many threads are inside each key's handler. This alone outlasts {@link #clear}. */
  private final Map<String, Integer> calls = new HashMap<>();

  private int started;
  private boolean exclusiveStarted;
  private boolean oneAtATime;

  void add(T item) {
    KeyQueue queue = queues.computeIfAbsent(item.key(), key -> new KeyQueue());
    queue.items.add(item);
    if (queue.items.size() == 1) {
      makeReady(item.key(), queue);
    }
  }

  /** Starts the oldest message that may start, if there is one. */
  @Nullable T poll() {
    KeyQueue next = ready.peek();
    if (next == null) {
      return null;
    }
    T item = next.items.getFirst();
    if (started > 0 && (oneAtATime || exclusiveStarted || item.exclusive())) {
      return null;
    }
    ready.remove();
    next.state = State.STARTED;
    started++;
    exclusiveStarted = item.exclusive();
    return item;
  }

  /** The message has taken effect or is parked, so its key goes on. */
  void finish(T item) {
    KeyQueue queue = queueLedBy(item, State.STARTED);
    if (queue == null) {
      return;
    }
    started--;
    queue.items.removeFirst();
    if (queue.items.isEmpty()) {
      queues.remove(item.key());
    } else {
      makeReady(item.key(), queue);
    }
  }

  /** Holds the message's key back until {@link #resume}. Returns false if it is not started. */
  boolean pause(T item) {
    KeyQueue queue = queueLedBy(item, State.STARTED);
    if (queue != null) {
      started--;
      queue.state = State.PAUSED;
    }
    return queue != null;
  }

  void resume(T item) {
    KeyQueue queue = queueLedBy(item, State.PAUSED);
    if (queue != null) {
      makeReady(item.key(), queue);
    }
  }

  void callBegan(String key) {
    calls.merge(key, 1, Integer::sum);
  }

  void callEnded(String key) {
    calls.computeIfPresent(key, (same, count) -> count == 1 ? null : count - 1);
    KeyQueue queue = queues.get(key);
    if (queue != null && queue.state == State.BLOCKED) {
      makeReady(key, queue);
    }
  }

  void oneAtATime(boolean on) {
    oneAtATime = on;
  }

  /** Forgets every message, and returns those that were not started. */
  List<T> clear() {
    List<T> unstarted = new ArrayList<>();
    for (KeyQueue queue : queues.values()) {
      queue.items.stream().skip(queue.state == State.STARTED ? 1 : 0).forEach(unstarted::add);
    }
    queues.clear();
    ready.clear();
    started = 0;
    return unstarted;
  }

  /** Each key's oldest message. */
  List<T> heads() {
    return queues.values().stream().map(queue -> queue.items.getFirst()).toList();
  }

  boolean isIdle() {
    return started == 0;
  }

  /** How many messages wait for a retry or a stuck handler, their own or an earlier one's. */
  int heldBack() {
    return queues.values().stream().filter(this::isHeldBack).mapToInt(q -> q.items.size()).sum();
  }

  private boolean isHeldBack(KeyQueue queue) {
    return queue.state == State.BLOCKED || queue.state == State.PAUSED;
  }

  private void makeReady(String key, KeyQueue queue) {
    queue.state = calls.containsKey(key) ? State.BLOCKED : State.READY;
    if (queue.state == State.READY) {
      ready.add(queue);
    }
  }

  @SuppressWarnings("ReferenceEquality") // Two deliveries of one message are different items.
  private @Nullable KeyQueue queueLedBy(T item, State state) {
    KeyQueue queue = queues.get(item.key());
    return queue != null && queue.state == state && queue.items.getFirst() == item ? queue : null;
  }
}
