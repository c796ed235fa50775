package dev.harrier.harness.stack;

import dev.harrier.harness.process.Port;
import dev.harrier.harness.process.TempFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.slf4j.LoggerFactory;

/** Things to release once, in reverse order, whatever fails. Thread-safe. */
public final class Resources implements AutoCloseable {
  private final Deque<AutoCloseable> held = new ArrayDeque<>();
  private boolean closed;

  /** Takes ownership. After {@link #close}, releases the resource at once and throws. */
  public <T extends AutoCloseable> T add(T resource) {
    synchronized (held) {
      if (!closed) {
        held.push(resource);
        return resource;
      }
    }
    release(resource);
    throw new StackException("the stack is closed");
  }

  public Port port() {
    try {
      return add(Port.reserve());
    } catch (IOException e) {
      throw new SetupException(e.getMessage() + ".", e);
    }
  }

  public Path folder(String purpose) {
    try {
      return add(TempFolder.create(purpose)).path();
    } catch (IOException e) {
      throw new SetupException(
          "cannot create a temporary folder: " + e + ". Free some space, or set java.io.tmpdir.",
          e);
    }
  }

  @Override
  public synchronized void close() {
    List<AutoCloseable> all;
    synchronized (held) {
      closed = true;
      all = List.copyOf(held);
      held.clear();
    }
    all.forEach(Resources::release);
  }

  /** Closes a resource even on an interrupted thread, and only logs a failure. */
  public static void release(AutoCloseable resource) {
    boolean interrupted = Thread.interrupted();
    try {
      resource.close();
    } catch (Exception e) {
      LoggerFactory.getLogger(Resources.class).warn("Clean-up is incomplete: {}", e.getMessage());
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
