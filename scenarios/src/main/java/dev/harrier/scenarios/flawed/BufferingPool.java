package dev.harrier.scenarios.flawed;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Takes messages with auto-ack and hands them to a thread pool. BUFFER is how many may wait for it,
 * past which they are discarded; by default there is no limit but the heap.
 */
public final class BufferingPool {

  private BufferingPool() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    int room = Env.number("BUFFER", Integer.MAX_VALUE);
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(room),
            new ThreadPoolExecutor.DiscardPolicy());
    Env.factory()
        .newConnection()
        .createChannel()
        .basicConsume(
            Env.queue(),
            true,
            (tag, delivery) -> pool.execute(() -> work.applyOnce(delivery)),
            tag -> {});
  }
}
