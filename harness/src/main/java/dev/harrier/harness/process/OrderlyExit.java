package dev.harrier.harness.process;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * While this is open, Ctrl-C or SIGTERM interrupts the thread that opened it, and the JVM waits
 * until that thread has cleared up and closed it.
 */
public final class OrderlyExit implements AutoCloseable {
  private static final Duration CLEAR_UP = Duration.ofSeconds(30);

  private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
  private final Thread hook;
  private volatile boolean exiting;

  public OrderlyExit() {
    Thread owner = Thread.currentThread();
    hook =
        new Thread(
            () -> {
              owner.interrupt();
              finished.completeOnTimeout(false, CLEAR_UP.toSeconds(), TimeUnit.SECONDS).join();
            },
            "harrier-exit");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  @Override
  public void close() {
    finished.complete(true);
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException hookIsRunning) {
      exiting = true;
    }
  }

  /** Whether the JVM was already on its way out when this was closed. */
  public boolean isExiting() {
    return exiting;
  }
}
