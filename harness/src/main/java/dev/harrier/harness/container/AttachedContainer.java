package dev.harrier.harness.container;

import static java.util.Objects.requireNonNullElse;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.async.ResultCallback;
import com.github.dockerjava.api.exception.BadRequestException;
import com.github.dockerjava.api.exception.ConflictException;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.Event;
import com.github.dockerjava.api.model.EventActor;
import com.github.dockerjava.api.model.Frame;
import com.github.dockerjava.api.model.StreamType;
import dev.harrier.harness.process.Output;
import dev.harrier.harness.process.OutputLog;
import dev.harrier.harness.process.Workload;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * A started container, whose output and exit have been followed since before its start. The engine
 * removes it as soon as it ends, so neither could be asked for later.
 *
 * @param pid of its process 1, as the engine's machine knows it; 0 if it ended at once
 * @param exit its exit code, or {@link #UNKNOWN_EXIT}
 */
record AttachedContainer(
    DockerClient docker, String id, long pid, Output output, CompletableFuture<Integer> exit) {
  /** What "docker run" gives when the engine, and not the command, has failed. */
  static final int UNKNOWN_EXIT = 125;

  private static final int ANSWER_SECONDS = 30;

  /** The output has two streams: standard output and standard error. */
  static AttachedContainer start(ContainerRequest request, Output output) throws IOException {
    DockerClient docker = request.docker();
    String id = null;
    var exit = new CompletableFuture<Integer>();
    Waiter waiter = new Waiter(exit);
    try {
      id = request.create().exec().getId();
      var attach = docker.attachContainerCmd(id).withStdOut(true).withStdErr(true);
      // Spring Boot 3.5's docker-java cannot wait for a container that has yet to start, so the
      // exit is read from the engine's events. Asking for past ones too leaves no gap at the start.
      var wait = docker.eventsCmd().withContainerFilter(id).withEventFilter("die").withSince("1");
      Copier copier = attach.withFollowStream(true).exec(new Copier(output));
      wait.exec(waiter);
      if (!copier.awaitStarted(ANSWER_SECONDS, TimeUnit.SECONDS)
          || !waiter.awaitStarted(ANSWER_SECONDS, TimeUnit.SECONDS)) {
        throw new IllegalStateException("the engine did not answer in " + ANSWER_SECONDS + " s");
      }
      docker.startContainerCmd(id).exec();
      return new AttachedContainer(docker, id, pidOf(docker, id), output, exit);
    } catch (InterruptedException | RuntimeException e) {
      waiter.onComplete(); // A container that never started has no event to end the stream.
      if (id == null) {
        output.streams().forEach(OutputLog::end);
      } else {
        remove(docker, id);
      }
      throw failure(e);
    }
  }

  private static IOException failure(Exception e) {
    if (e instanceof InterruptedException) {
      Thread.currentThread().interrupt();
      return new InterruptedIOException();
    }
    return e instanceof BadRequestException
        ? new Workload.Refused(EngineErrors.reason(e), e)
        : new IOException(EngineErrors.reason(e), e);
  }

  private static long pidOf(DockerClient docker, String id) {
    try {
      return requireNonNullElse(docker.inspectContainerCmd(id).exec().getState().getPidLong(), 0L);
    } catch (NotFoundException | ConflictException ended) {
      return 0;
    }
  }

  /** Has the engine kill and remove it. That takes tens of milliseconds. */
  void remove() {
    remove(docker, id);
  }

  /** Works on another thread, since the engine's client refuses one that is interrupted. */
  private static void remove(DockerClient docker, String id) {
    CompletableFuture.runAsync(
            docker.removeContainerCmd(id).withForce(true).withRemoveVolumes(true)::exec)
        .orTimeout(ANSWER_SECONDS, TimeUnit.SECONDS)
        .exceptionally(goneOrLeftToTheCleanupAtExit -> null)
        .join();
  }

  private static final class Copier extends ResultCallback.Adapter<Frame> {
    private final Output output;

    Copier(Output output) {
      this.output = output;
    }

    @Override
    public void onNext(Frame frame) {
      int stream = frame.getStreamType() == StreamType.STDERR ? 1 : 0;
      output.streams().get(stream).append(frame.getPayload());
    }

    @Override
    public void onError(Throwable failure) {
      String why = "the engine stopped sending it: " + EngineErrors.reason(failure);
      output.streams().forEach(stream -> stream.cut(why));
      onComplete();
    }

    @Override
    public void onComplete() {
      output.streams().forEach(OutputLog::end);
      super.onComplete();
    }
  }

  private static final class Waiter extends ResultCallback.Adapter<Event> {
    private final CompletableFuture<Integer> exit;

    Waiter(CompletableFuture<Integer> exit) {
      this.exit = exit;
    }

    @Override
    public void onNext(Event death) {
      Optional.ofNullable(death.getActor())
          .map(EventActor::getAttributes)
          .map(attributes -> attributes.get("exitCode"))
          .ifPresent(code -> exit.complete(Integer.valueOf(code)));
      onComplete();
    }

    @Override
    public void onError(Throwable failure) {
      onComplete();
    }

    @Override
    public void onComplete() {
      exit.complete(UNKNOWN_EXIT);
      super.onComplete();
    }
  }
}
