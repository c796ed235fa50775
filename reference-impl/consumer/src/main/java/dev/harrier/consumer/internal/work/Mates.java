package dev.harrier.consumer.internal.work;

import dev.harrier.consumer.Message;
import dev.harrier.consumer.internal.inbox.Group;
import dev.harrier.consumer.internal.inbox.Outcome;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;

/** The deliveries of one group. Each is settled, put back or given up on, exactly once. */
final class Mates implements Group {
  /** The worker's part. */
  interface Runner {
    /** Whether the handler was given up on, which takes its delivery out of the group. */
    boolean isRetired();

    void time(Delivery delivery, Callable<?> handler) throws Exception;
  }

  private final List<Delivery> deliveries;
  private final Runner runner;
  private final Deque<Delivery> waiting;
  private final BiConsumer<Delivery, Outcome> sink;
  private final BitSet gone = new BitSet();

  Mates(
      List<Delivery> deliveries,
      Runner runner,
      Deque<Delivery> waiting,
      BiConsumer<Delivery, Outcome> sink) {
    this.deliveries = deliveries;
    this.runner = runner;
    this.waiting = waiting;
    this.sink = sink;
  }

  @Override
  public List<Message> messages() {
    return deliveries.stream().map(Delivery::message).toList();
  }

  @Override
  public void time(int index, Callable<?> handler) throws Exception {
    try {
      runner.time(deliveries.get(index), handler);
    } finally {
      if (runner.isRetired()) {
        forget(index);
      }
    }
    if (runner.isRetired()) {
      throw new InterruptedException("the handler was given up on");
    }
  }

  private synchronized void forget(int index) {
    gone.set(index);
  }

  @Override
  public synchronized void end(List<Outcome> committed, int culprit, boolean rolledBack) {
    for (int i = 0; i < committed.size(); i++) {
      gone.set(i);
      sink.accept(deliveries.get(i), committed.get(i));
    }
    // From the last, so that they keep their order.
    for (int i = deliveries.size() - 1; i >= 0; i--) {
      if (i != culprit && !gone.get(i)) {
        gone.set(i);
        waiting.addFirst(rolledBack ? deliveries.get(i).toRunAlone() : deliveries.get(i));
      }
    }
  }

  /** Puts back whatever is left, to run alone. */
  void close() {
    end(List.of(), NOBODY, true);
  }
}
