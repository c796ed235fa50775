package dev.harrier.harness.stack.server;

import dev.harrier.harness.stack.ServerControl;
import dev.harrier.harness.stack.StackException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A program and the state that it was asked to be in, so that an unasked death can be told apart.
 */
public final class Server implements ServerControl, AutoCloseable {
  private static final Duration START_LIMIT = Duration.ofMinutes(2);
  private static final Duration STOP_LIMIT = Duration.ofSeconds(60);
  private static final Pattern LIKELY_CAUSE =
      Pattern.compile(
          "(?i)error|fail|tried to set|did you mean|fatal|cannot|can't|could not|couldn't|in use|no space|not found");

  private enum State {
    DOWN,
    UP,
    PAUSED
  }

  private final String name;
  private final Runner runner;
  private final BooleanSupplier ready;
  private final ReentrantLock changing = new ReentrantLock();
  private volatile State state = State.DOWN;
  private volatile @Nullable String death;
  private volatile Runnable beforeKill = () -> {};

  Server(String name, Runner runner, BooleanSupplier ready) {
    this.name = name;
    this.runner = runner;
    this.ready = ready;
  }

  /** Whether anything accepts TCP connections at an address. */
  public static boolean accepts(InetSocketAddress address) {
    try (Socket socket = new Socket()) {
      socket.connect(address, 5_000);
      return true;
    } catch (IOException refused) {
      return false;
    }
  }

  @Override
  public void start() {
    change(
        () -> {
          if (state != State.DOWN) {
            return;
          }
          runner.launch();
          try {
            boolean inTime =
                Wait.until(START_LIMIT, () -> ready.getAsBoolean() || !runner.isAlive());
            if (!inTime || !runner.isAlive()) {
              String failure =
                  describe(
                      inTime
                          ? "failed to start"
                          : "was not ready after " + START_LIMIT.toSeconds() + " s");
              death = failure;
              throw new StackException(failure);
            }
            state = State.UP;
          } finally {
            if (state != State.UP) {
              runner.kill();
            }
          }
        });
  }

  @Override
  public void stop() {
    resume();
    end(
        () -> {
          runner.terminate();
          if (!Wait.until(STOP_LIMIT, () -> !runner.isAlive())) {
            throw new StackException(
                describe("did not stop within " + STOP_LIMIT.toSeconds() + " s"));
          }
        });
  }

  @Override
  public void kill() {
    end(isUp() ? beforeKill : () -> {});
  }

  /** Names what to do just before a running server is killed. */
  public void beforeKill(Runnable step) {
    beforeKill = step;
  }

  private void end(Runnable firstStep) {
    change(
        () -> {
          if (state != State.DOWN) {
            state = State.DOWN;
            try {
              firstStep.run();
            } finally {
              runner.kill();
            }
          }
        });
  }

  @Override
  public void pause() {
    move(State.UP, State.PAUSED);
  }

  @Override
  public void resume() {
    move(State.PAUSED, State.UP);
  }

  private void move(State from, State to) {
    change(
        () -> {
          if (state == from) {
            state = to;
            runner.setPaused(to == State.PAUSED);
          }
        });
  }

  private void change(Runnable step) {
    changing.lock();
    try {
      noticeDeath();
      step.run();
    } finally {
      changing.unlock();
    }
  }

  private void noticeDeath() {
    if (state != State.DOWN && !runner.isAlive()) {
      state = State.DOWN;
      death = describe("died unasked");
      runner.kill();
    }
  }

  /** Whether it was started and has not been stopped, killed or paused. */
  public boolean isUp() {
    return state == State.UP;
  }

  /** The last unasked death, even if the server has been started again since. */
  Optional<String> problem() {
    // A change that holds the lock has just checked for a death, and may take a minute.
    if (changing.tryLock()) {
      try {
        noticeDeath();
      } finally {
        changing.unlock();
      }
    }
    return Optional.ofNullable(death);
  }

  private String describe(String event) {
    String causes =
        runner
            .outputTail()
            .lines()
            .filter(LIKELY_CAUSE.asPredicate())
            .map(String::strip)
            .map(line -> "\n  " + line.substring(0, Math.min(240, line.length())))
            .distinct()
            .limit(6)
            .collect(Collectors.joining());
    return name + " " + event + "; its log is " + runner.log() + causes;
  }

  public Path log() {
    return runner.log();
  }

  @Override
  public void close() {
    state = State.DOWN;
    runner.close();
  }
}
