package dev.harrier.scenarios.flawed;

import java.util.concurrent.atomic.AtomicLong;

/** Logs a failure and acks anyway, "so that nothing gets stuck". The failed work is gone. */
public final class AckInFinally {
  /** Like any real dependency, the one that this service calls times out now and then. */
  private static final int CALLS_BETWEEN_TIMEOUTS = 200;

  private AckInFinally() {}

  public static void main(String[] arguments) throws Exception {
    AtomicLong calls = new AtomicLong();
    Work work = new Work();
    Plain.consume(
        Env.factory().newConnection(),
        (channel, delivery) -> {
          try {
            if (calls.incrementAndGet() % CALLS_BETWEEN_TIMEOUTS == 0) {
              throw new IllegalStateException("the pricing service timed out");
            }
            work.applyOnce(delivery);
          } catch (RuntimeException e) {
            System.err.println("Failed on " + delivery.getProperties().getMessageId() + ": " + e);
          } finally {
            Handler.ack(channel, delivery);
          }
        });
  }
}
