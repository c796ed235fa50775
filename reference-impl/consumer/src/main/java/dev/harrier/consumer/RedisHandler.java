package dev.harrier.consumer;

/** Decides a message's effects. It may run more than once, so it changes nothing itself. */
@FunctionalInterface
public interface RedisHandler {
  /** Returns the writes to commit once, or throws to have the message retried. */
  RedisEffects handle(Message message) throws Exception;
}
