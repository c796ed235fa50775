package dev.harrier.harness.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.async.ResultCallback;
import com.github.dockerjava.api.model.Frame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Appends a container's output to a file, across restarts. */
final class ContainerLog {
  private static final long LIMIT_BYTES = 256L << 20;
  private static final int TAIL_FRAMES = 200;

  private final Path file;
  private final Deque<String> tail = new ArrayDeque<>();
  private long copied;
  private volatile ResultCallback.@Nullable Adapter<Frame> follower;

  ContainerLog(Path file) {
    this.file = file;
  }

  /** Follows the container until it stops. Docker replays earlier launches, which are skipped. */
  void follow(DockerClient docker, String id) {
    synchronized (this) {
      tail.clear();
    }
    requireNonNull(file.getParent()).toFile().mkdirs();
    follower =
        docker
            .logContainerCmd(id)
            .withStdOut(true)
            .withStdErr(true)
            .withFollowStream(true)
            .exec(
                new ResultCallback.Adapter<Frame>() {
                  private long seen;

                  @Override
                  public void onNext(Frame frame) {
                    seen += frame.getPayload().length;
                    append(frame.getPayload(), seen);
                  }
                });
  }

  private synchronized void append(byte[] bytes, long end) {
    if (end <= copied) {
      return;
    }
    copied = end;
    tail.add(new String(bytes, UTF_8));
    if (tail.size() > TAIL_FRAMES) {
      tail.remove();
    }
    try {
      if (copied <= LIMIT_BYTES) {
        Files.write(file, bytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      }
    } catch (IOException diskFull) {
      // A server's log is no evidence, and its tail is still kept for messages.
    }
  }

  void awaitEnd() {
    ResultCallback.Adapter<Frame> current = follower;
    try {
      if (current != null) {
        current.awaitCompletion(2, TimeUnit.SECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException cutOff) {
      // Removing a container can cut its stream.
    }
  }

  synchronized String lastWords() {
    return String.join("", tail);
  }

  Path file() {
    return file;
  }
}
