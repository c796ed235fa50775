package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.Delivery;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Hands each delivery to the next free thread, whatever its key, and acks it when that is done. */
public final class ThreadPool {
  private static final int THREADS = 8;

  private ThreadPool() {}

  public static void main(String[] arguments) throws Exception {
    run(new Work()::applyOnce);
  }

  static void run(Consumer<Delivery> work) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    Supervisor.handle(
        (channel, delivery) ->
            pool.execute(
                () -> {
                  work.accept(delivery);
                  try {
                    Handler.ack(channel, delivery);
                  } catch (IOException e) {
                    throw new UncheckedIOException(e);
                  }
                }));
  }
}
