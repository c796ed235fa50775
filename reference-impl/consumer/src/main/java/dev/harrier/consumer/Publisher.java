package dev.harrier.consumer;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Publishes to one destination with confirms and {@code mandatory}. Thread-safe. */
public interface Publisher {
  /**
   * Waits for room in the window, then returns. The future completes within the deadline, never
   * exceptionally, on a thread that this publisher's other receipts share.
   */
  CompletableFuture<Receipt> publishAsync(Outgoing message);

  /** Publishes and waits for the outcome. */
  default Receipt publish(Outgoing message) {
    return publishAsync(message).join();
  }

  /** Publishes in order and waits for every outcome. */
  default List<Receipt> publishAll(List<Outgoing> messages) {
    List<CompletableFuture<Receipt>> pending = messages.stream().map(this::publishAsync).toList();
    return pending.stream().map(CompletableFuture::join).toList();
  }

  /** The broker's reason, while a memory or disk alarm blocks publishing. */
  Optional<String> blockedBy();
}
