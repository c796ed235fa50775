package dev.harrier.scenarios.flawed;

import java.util.concurrent.atomic.AtomicLong;

/** Acks every 50th message with {@code multiple}, and has no timer for the last few. */
public final class AcksInBatches {
  private static final int BATCH = 50;

  private AcksInBatches() {}

  public static void main(String[] arguments) throws Exception {
    AtomicLong done = new AtomicLong();
    Work work = new Work();
    Supervisor.handle(
        (channel, delivery) -> {
          try {
            work.applyOnce(delivery);
          } catch (IllegalStateException e) {
            Handler.reject(channel, delivery, false);
            return;
          }
          if (done.incrementAndGet() % BATCH == 0) {
            channel.basicAck(delivery.getEnvelope().getDeliveryTag(), true);
          }
        });
  }
}
