package dev.harrier.harness.stack.docker;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.exception.ConflictException;
import com.github.dockerjava.api.exception.NotFoundException;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.server.Runner;
import dev.harrier.harness.stack.server.Wait;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.startupcheck.StartupCheckStrategy;
import org.testcontainers.containers.wait.strategy.AbstractWaitStrategy;

/** Runs a program in one container, which keeps its data from one launch to the next. */
final class ContainerRunner implements Runner {
  private final GenericContainer<?> container;
  private final ContainerLog log;
  private final Signal stopSignal;

  ContainerRunner(GenericContainer<?> container, Path logFile, Signal stopSignal) {
    this.container = container;
    this.stopSignal = stopSignal;
    log = new ContainerLog(logFile);
    // The server judges readiness and early death, the same way for a first start and a restart.
    container.withStartupCheckStrategy(
        new StartupCheckStrategy() {
          @Override
          public StartupStatus checkStartupState(DockerClient client, String id) {
            return StartupStatus.SUCCESSFUL;
          }
        });
    container.waitingFor(
        new AbstractWaitStrategy() {
          @Override
          protected void waitUntilReady() {}
        });
  }

  @Override
  public void launch() {
    call(
        "start",
        () -> {
          if (container.getContainerId() == null) {
            container.start();
          } else {
            docker().startContainerCmd(container.getContainerId()).exec();
          }
          log.follow(docker(), container.getContainerId());
        });
  }

  @Override
  public boolean isAlive() {
    AtomicBoolean running = new AtomicBoolean();
    call(
        "inspect",
        () -> {
          try {
            running.set(
                container.getContainerId() != null
                    && Objects.equals(
                        docker()
                            .inspectContainerCmd(container.getContainerId())
                            .exec()
                            .getState()
                            .getRunning(),
                        true));
          } catch (NotFoundException removed) {
            running.set(false);
          }
        });
    return running.get();
  }

  @Override
  public void terminate() {
    signal(stopSignal);
  }

  @Override
  public void kill() {
    signal(Signal.KILL);
    if (!Wait.until(Duration.ofSeconds(30), () -> !isAlive())) {
      throw new StackException("the container " + container.getContainerId() + " survived SIGKILL");
    }
    log.awaitEnd();
  }

  private void signal(Signal signal) {
    call(
        "signal",
        () -> {
          try {
            docker().killContainerCmd(container.getContainerId()).withSignal(signal.name()).exec();
          } catch (ConflictException | NotFoundException notRunning) {
            // It has ended by itself.
          }
        });
  }

  @Override
  public void setPaused(boolean paused) {
    String id = container.getContainerId();
    call(
        "pause or resume",
        () -> (paused ? docker().pauseContainerCmd(id) : docker().unpauseContainerCmd(id)).exec());
  }

  @Override
  public String lastWords() {
    if (!isAlive()) {
      log.awaitEnd();
    }
    return log.lastWords();
  }

  @Override
  public Path log() {
    return log.file();
  }

  @Override
  public void close() {
    container.stop();
    log.awaitEnd();
  }

  private DockerClient docker() {
    return container.getDockerClient();
  }

  private void call(String verb, Runnable action) {
    try {
      action.run();
    } catch (RuntimeException e) {
      Throwable root = e;
      while (root.getCause() != null) {
        root = root.getCause();
      }
      if (root instanceof InterruptedException interruption) {
        throw StackException.interrupted(interruption);
      }
      throw new StackException(
          "Docker could not %s the container for %s: %s"
              .formatted(
                  verb,
                  String.valueOf(log.file().getFileName()).replace(".log", ""),
                  String.valueOf(root.getMessage()).strip()),
          e);
    }
  }
}
