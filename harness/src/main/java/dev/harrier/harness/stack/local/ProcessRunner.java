package dev.harrier.harness.stack.local;

import dev.harrier.harness.process.Child;
import dev.harrier.harness.process.Launch;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.server.Runner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a program as a child process. */
final class ProcessRunner implements Runner {
  private final Launch launch;
  private final Path log;
  private final Signal stopSignal;
  private volatile @Nullable Child child;

  ProcessRunner(Launch launch, Path log, Signal stopSignal) {
    this.launch = launch;
    this.log = log;
    this.stopSignal = stopSignal;
  }

  @Override
  public void launch() {
    try {
      child = launch.start();
    } catch (IOException e) {
      throw new StackException("cannot start a program: " + e, e);
    }
  }

  @Override
  public boolean isAlive() {
    return current().filter(Child::isAlive).isPresent();
  }

  @Override
  public void terminate() {
    current().ifPresent(running -> running.signal(stopSignal));
  }

  @Override
  public void kill() {
    Child running = child;
    if (running != null) {
      // The group goes first and at once; finding other descendants takes milliseconds.
      running.signalAll(Signal.STOP);
      running.close();
    }
  }

  @Override
  public void setPaused(boolean paused) {
    current().ifPresent(running -> running.signalTree(paused ? Signal.STOP : Signal.CONT));
  }

  @Override
  public String outputTail() {
    return current().map(running -> running.tail(200)).orElse("");
  }

  @Override
  public Path log() {
    return log;
  }

  @Override
  public void close() {
    kill();
  }

  private Optional<Child> current() {
    return Optional.ofNullable(child);
  }
}
