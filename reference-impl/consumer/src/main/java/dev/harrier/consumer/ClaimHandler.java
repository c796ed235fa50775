package dev.harrier.consumer;

/** Causes an effect that cannot commit with a record, such as an HTTP call. */
@FunctionalInterface
public interface ClaimHandler {
  /**
   * Runs while no other consumer of the group runs the same message. A crash just after the effect
   * repeats the call, so pass the key on to whoever performs the effect.
   *
   * @param idempotencyKey a UUID that depends only on the group and the message's id
   */
  void handle(Message message, String idempotencyKey) throws Exception;
}
