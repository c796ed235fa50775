package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ShutdownSignalException;
import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Shuts down in the wrong order: it closes the connection, and then lets its worker finish. The
 * broker has by then given the same messages to someone else.
 */
public final class AbruptExit {
  private AbruptExit() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    ExecutorService worker = Executors.newSingleThreadExecutor();
    Connection connection = Env.factory().newConnection();

    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(connection, worker)));
    Plain.consume(
        connection,
        (channel, delivery) ->
            worker.execute(
                () -> {
                  work.apply(delivery);
                  try {
                    Handler.ack(channel, delivery);
                  } catch (IOException | ShutdownSignalException e) {
                    System.err.println("Cannot ack: " + e.getMessage());
                  }
                }));
  }

  private static void stop(Connection connection, ExecutorService worker) {
    connection.abort();
    worker.shutdown();
    try {
      System.out.println("Worker finished: " + worker.awaitTermination(20, TimeUnit.SECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
