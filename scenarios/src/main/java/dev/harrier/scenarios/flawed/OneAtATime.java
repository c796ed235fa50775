package dev.harrier.scenarios.flawed;

import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** A sound way to stop, for the subjects whose flaw lies elsewhere. */
final class OneAtATime {
  private OneAtATime() {}

  /** Handles one delivery at a time. A stop waits for the one in hand, and lets no other start. */
  static void handle(Handler handler) throws Exception {
    Lock turn = new ReentrantLock(true);
    Runtime.getRuntime().addShutdownHook(new Thread(turn::lock));
    Supervisor.handle(
        (channel, delivery) -> {
          turn.lock();
          try {
            handler.handle(channel, delivery);
          } finally {
            turn.unlock();
          }
        });
  }
}
