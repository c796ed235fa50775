package dev.harrier.consumer.internal.support;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Named daemon threads. */
public final class Threads {
  private static final Logger LOG = LoggerFactory.getLogger(Threads.class);

  private Threads() {}

  public static ThreadFactory named(String name) {
    return task -> {
      Thread thread = new Thread(task, "harrier-" + name);
      thread.setDaemon(true);
      return thread;
    };
  }

  public static Thread start(String name, Runnable task) {
    Thread thread = named(name).newThread(task);
    thread.start();
    return thread;
  }

  /** Runs tasks in order. Its thread ends when idle, so it needs no shutdown. */
  public static Executor serial(String name) {
    return new ThreadPoolExecutor(0, 1, 2, SECONDS, new LinkedBlockingQueue<>(), named(name));
  }

  /** Repeats a task until the timer is shut down, whatever the task throws. */
  @SuppressWarnings("FutureReturnValueIgnored") // Failures are logged here.
  public static void repeat(ScheduledExecutorService timer, Duration interval, Runnable task) {
    Runnable guarded =
        () -> {
          try {
            task.run();
          } catch (RuntimeException | Error e) {
            LOG.error("A periodic task failed and will run again", e);
          }
        };
    timer.scheduleWithFixedDelay(guarded, interval.toNanos(), interval.toNanos(), NANOSECONDS);
  }

  /** Returns false if interrupted, and leaves the interrupt set. */
  public static boolean sleep(Duration time) {
    try {
      NANOSECONDS.sleep(time.toNanos());
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
