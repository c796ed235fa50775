package dev.harrier.consumer.internal.work;

import static java.util.Objects.requireNonNull;

import dev.harrier.consumer.internal.inbox.TransactionalStore;
import java.util.concurrent.BlockingDeque;
import org.jspecify.annotations.Nullable;

/**
 * What one worker keeps from a message for the next: that delivery, and a connection. Not
 * thread-safe.
 */
final class Lookahead {
  private final HandlerConfig<?> handling;
  private final BlockingDeque<Delivery> source;
  private @Nullable Delivery reserved;

  Lookahead(HandlerConfig<?> handling, BlockingDeque<Delivery> source) {
    this.handling = handling;
    this.source = source;
  }

  /** Waits for the next delivery. */
  Delivery next() throws InterruptedException {
    Delivery next = reserved != null ? reserved : source.poll();
    reserved = null;
    if (next != null) {
      return next;
    }
    release();
    return source.take();
  }

  /**
   * Takes the next delivery early and gives its id, so that its record can go with the present
   * commit.
   */
  @Nullable String reserve() {
    // A key function is the application's code, which must not run while another message's
    // transaction is open.
    reserved = handling.key() != null ? null : source.poll();
    boolean usable =
        reserved != null
            && reserved.overrun() == null
            && MessageIds.problem(reserved.message().id()) == null;
    return usable ? requireNonNull(reserved).message().id() : null;
  }

  /** Gives back all that is kept, as the worker is about to wait or end. */
  void release() {
    if (handling.store() instanceof TransactionalStore<?> store) {
      store.releaseConnection();
    }
    if (reserved != null) {
      source.addFirst(reserved);
      reserved = null;
    }
  }
}
