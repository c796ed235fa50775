package dev.harrier.consumer.internal.link;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Lets many frames share a system call. The client flushes after each command, which would be a
 * write for each. Thread-safe.
 */
final class CoalescingOutput extends BufferedOutputStream {
  private static final int BUFFER_BYTES = 64 * 1024;

  private final Set<Thread> coalescing = ConcurrentHashMap.newKeySet();

  CoalescingOutput(OutputStream socket) {
    super(socket, BUFFER_BYTES);
  }

  /** Puts off this thread's flushes until the writes end. Other threads' frames go at once. */
  void coalesce(AmqpConnection.Writes writes) throws IOException {
    coalescing.add(Thread.currentThread());
    try {
      writes.run();
    } finally {
      coalescing.remove(Thread.currentThread());
      flush();
    }
  }

  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized") // Only the real flush needs the lock.
  public void flush() throws IOException {
    if (!coalescing.contains(Thread.currentThread())) {
      super.flush();
    }
  }
}
