package dev.harrier.harness.stack.docker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.async.ResultCallback;
import com.github.dockerjava.api.model.Frame;
import dev.harrier.harness.process.CappedFile;
import dev.harrier.harness.process.Masker;
import dev.harrier.harness.process.Redaction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Appends a container's output to a file, across restarts, with secrets hidden. */
final class ContainerLog {
  private static final int TAIL_FRAMES = 200;

  private final Path file;
  private final long limitBytes;
  private final Deque<String> tail = new ArrayDeque<>();
  private long copied;
  private volatile @Nullable Follower follower;

  ContainerLog(Path file) {
    this(file, CappedFile.LOG_LIMIT_BYTES);
  }

  ContainerLog(Path file, long limitBytes) {
    this.file = file;
    this.limitBytes = limitBytes;
  }

  /** Follows the container until it stops. */
  void follow(DockerClient docker, String id) {
    follower =
        docker
            .logContainerCmd(id)
            .withStdOut(true)
            .withStdErr(true)
            .withFollowStream(true)
            .exec(newFollower());
  }

  synchronized Follower newFollower() {
    tail.clear();
    return new Follower();
  }

  /** Takes the output of one launch. Docker first replays earlier launches, which are skipped. */
  final class Follower extends ResultCallback.Adapter<Frame> {
    private final Masker masker = Redaction.of(Map.of(), List.of()).masker();
    private @Nullable CappedFile out;
    private long seen;

    private Follower() {
      try {
        out = new CappedFile(file, Math.max(0, limitBytes - file.toFile().length()));
      } catch (IOException diskFull) {
        // A server's log is no evidence, and its tail is still kept for messages.
      }
    }

    @Override
    public void onNext(Frame frame) {
      byte[] bytes = frame.getPayload();
      synchronized (ContainerLog.this) {
        seen += bytes.length;
        if (seen > copied) {
          copied = seen;
          append(masker.next(bytes, bytes.length, false));
        }
      }
    }

    /** Called when the stream ends or fails. */
    @Override
    public void close() throws IOException {
      try (CappedFile closing = out) {
        synchronized (ContainerLog.this) {
          append(masker.next(new byte[0], 0, true));
        }
      } finally {
        super.close();
      }
    }

    private void append(byte[] shown) {
      tail.add(new String(shown, UTF_8));
      if (tail.size() > TAIL_FRAMES) {
        tail.remove();
      }
      if (out != null) {
        out.append(shown, shown.length);
      }
    }
  }

  void awaitEnd() {
    Follower current = follower;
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

  synchronized String outputTail() {
    return String.join("", tail);
  }

  Path file() {
    return file;
  }
}
