package dev.harrier.consumer.internal.work;

import dev.harrier.consumer.Interceptor;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The call of the application's code that one worker's thread is making. The timer's thread may
 * abandon it, which also ends the worker. Thread-safe.
 */
final class HandlerCall {
  private final Thread thread;
  private final List<Interceptor> interceptors;
  private volatile boolean retired;

  /**
   * Whichever thread clears this, the worker's or the timer's, decides what becomes of the
   * delivery.
   */
  private volatile @Nullable Running running;

  private record Running(Delivery delivery, long startedNanos) {}

  HandlerCall(Thread thread, List<Interceptor> interceptors) {
    this.thread = thread;
    this.interceptors = interceptors;
  }

  /** Runs the delivery's handler, inside the interceptors. */
  <T> T handle(Delivery delivery, Callable<T> handler) throws Exception {
    return time(delivery, InterceptedCall.wrap(interceptors, delivery.message(), handler));
  }

  <T> T time(Delivery delivery, Callable<T> code) throws Exception {
    running = new Running(delivery, System.nanoTime());
    try {
      return code.call();
    } finally {
      synchronized (this) {
        running = null;
        if (!retired) {
          Thread.interrupted(); // A handler's own interrupt must not end this thread's waits.
        }
      }
    }
  }

  /** Retires the worker if its call has run for this long, and returns the call's delivery. */
  synchronized @Nullable Delivery abandonAfter(Duration limit) {
    Running call = running;
    if (call == null || System.nanoTime() - call.startedNanos() < limit.toNanos()) {
      return null;
    }
    Throwable overrun = new TimeoutException("the handler overran");
    overrun.setStackTrace(thread.getStackTrace());
    running = null;
    retire();
    return call.delivery().withOverrun(overrun);
  }

  void retire() {
    retired = true;
    thread.interrupt();
  }

  boolean isRetired() {
    return retired;
  }
}
