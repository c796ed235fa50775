package dev.harrier.consumer;

/** Handles a message at least once. */
@FunctionalInterface
public interface Handler {
  /** Returns to have the message acknowledged, or throws to have it retried. */
  void handle(Message message) throws Exception;
}
