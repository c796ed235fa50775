package dev.harrier.harness.stack.server;

import static java.util.Objects.requireNonNull;

import dev.harrier.harness.stack.StackException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/**
 * Runs tasks side by side. The first failure interrupts the rest, and closing waits for them all.
 */
public final class Parallel implements AutoCloseable {
  private final List<Thread> threads = new ArrayList<>();
  private final BlockingQueue<Optional<Throwable>> outcomes = new LinkedBlockingQueue<>();

  /** Starts a task, whose result can be read after {@link #join}. */
  public <T> Supplier<T> fork(Supplier<T> task) {
    AtomicReference<T> result = new AtomicReference<>();
    Thread thread =
        new Thread(
            () -> {
              try {
                result.set(task.get());
                outcomes.add(Optional.empty());
              } catch (RuntimeException | Error e) {
                outcomes.add(Optional.of(e));
              }
            },
            "harrier-stack-start");
    threads.add(thread);
    thread.start();
    return () -> requireNonNull(result.get());
  }

  public void join() {
    try {
      for (int done = 0; done < threads.size(); done++) {
        Throwable failure = outcomes.take().orElse(null);
        if (failure instanceof Error error) {
          throw error;
        } else if (failure instanceof RuntimeException exception) {
          throw exception;
        }
      }
    } catch (InterruptedException e) {
      throw StackException.interrupted(e);
    }
  }

  @Override
  public void close() {
    threads.forEach(Thread::interrupt);
    boolean interrupted = Thread.interrupted();
    try {
      for (Thread thread : threads) {
        thread.join(10_000);
      }
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
