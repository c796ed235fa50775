package dev.harrier.consumer.internal.work;

import dev.harrier.consumer.Message;
import dev.harrier.consumer.internal.inbox.MessageBatch;
import dev.harrier.consumer.internal.inbox.Outcome;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;

/**
 * The deliveries that share one transaction. Each is settled, put back or given up on, exactly
 * once.
 */
final class DeliveryBatch implements MessageBatch {

  private final List<Delivery> deliveries;
  private final HandlerCall call;
  private final Deque<Delivery> waiting;
  private final BiConsumer<Delivery, Outcome> sink;
  private final BitSet gone = new BitSet();

  DeliveryBatch(
      List<Delivery> deliveries,
      HandlerCall call,
      Deque<Delivery> waiting,
      BiConsumer<Delivery, Outcome> sink) {
    this.deliveries = deliveries;
    this.call = call;
    this.waiting = waiting;
    this.sink = sink;
  }

  @Override
  public List<Message> messages() {
    return deliveries.stream().map(Delivery::message).toList();
  }

  @Override
  public void time(int index, Callable<?> handler) throws Exception {
    Delivery delivery = deliveries.get(index);
    delivery.turn().enter();
    try {
      call.handle(delivery, handler);
    } finally {
      delivery.turn().exit();
      if (call.isRetired()) {
        forget(index);
      }
    }
    if (call.isRetired()) {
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

  /**
   * Takes the waiting deliveries that may share a transaction with the first. It stops at one that
   * may not, and puts that one back.
   */
  static List<Delivery> gather(
      Delivery first, int size, Deque<Delivery> waiting, HandlerConfig<?> handling) {
    List<Delivery> batch = new ArrayList<>();
    for (Delivery next = first; next != null; next = batch.size() < size ? waiting.poll() : null) {
      if (next.alone() || !next.channel().equals(first.channel())) {
        waiting.addFirst(next);
        break;
      }
      try {
        Delivery keyed = MessageIds.keyed(next, handling.key());
        if (MessageIds.problem(keyed.message().id()) != null) {
          waiting.addFirst(next.toRunAlone());
          break;
        }
        batch.add(keyed);
      } catch (RuntimeException | Error countedWhenAlone) {
        waiting.addFirst(next.toRunAlone());
        break;
      }
    }
    return first.isHeld() ? batch : List.of();
  }

  /** Puts back whatever is left, to run alone. */
  void close() {
    end(List.of(), NO_FAILURE, true);
  }
}
