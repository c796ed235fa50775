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
    try {
      if (container.getContainerId() == null) {
        container.start();
      } else {
        docker().startContainerCmd(container.getContainerId()).exec();
      }
      log.follow(docker(), container.getContainerId());
    } catch (RuntimeException e) {
      throw failure("start", e);
    }
  }

  @Override
  public boolean isAlive() {
    String id = container.getContainerId();
    try {
      return id != null
          && Objects.equals(docker().inspectContainerCmd(id).exec().getState().getRunning(), true);
    } catch (NotFoundException removed) {
      return false;
    } catch (RuntimeException e) {
      throw failure("inspect", e);
    }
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
    try {
      docker().killContainerCmd(container.getContainerId()).withSignal(signal.name()).exec();
    } catch (ConflictException | NotFoundException notRunning) {
      // It has ended by itself.
    } catch (RuntimeException e) {
      // Podman reports a container that has ended as an error of its own.
      if (isAlive()) {
        throw failure("signal", e);
      }
    }
  }

  @Override
  public void setPaused(boolean paused) {
    String id = container.getContainerId();
    try {
      (paused ? docker().pauseContainerCmd(id) : docker().unpauseContainerCmd(id)).exec();
    } catch (RuntimeException e) {
      throw failure("pause or resume", e);
    }
  }

  @Override
  public String outputTail() {
    if (!isAlive()) {
      log.awaitEnd();
    }
    return log.outputTail();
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

  private StackException failure(String verb, RuntimeException e) {
    Throwable root = e;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    if (root instanceof InterruptedException interruption) {
      return StackException.interrupted(interruption);
    }
    String name = String.valueOf(log.file().getFileName()).replace(".log", "");
    String why = String.valueOf(root.getMessage()).strip();
    return new StackException(
        "Docker could not " + verb + " the container for " + name + ": " + why, e);
  }
}
