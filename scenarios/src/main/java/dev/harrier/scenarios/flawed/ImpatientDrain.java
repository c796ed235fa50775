package dev.harrier.scenarios.flawed;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Gives its handler 2 s at shutdown, and then leaves with an error. */
public final class ImpatientDrain {

  private ImpatientDrain() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    Semaphore idle = new Semaphore(1, true);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(idle)));
    Supervisor.handle(
        (channel, delivery) -> {
          idle.acquire();
          try {
            work.applyOnce(delivery);
            Handler.ack(channel, delivery);
          } finally {
            idle.release();
          }
        });
  }

  private static void stop(Semaphore idle) {
    try {
      if (!idle.tryAcquire(2, TimeUnit.SECONDS)) {
        System.err.println("The handler did not finish in time");
        Runtime.getRuntime().halt(1);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
