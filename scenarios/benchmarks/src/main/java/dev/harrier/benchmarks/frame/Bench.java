package dev.harrier.benchmarks.frame;

import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.launch.Stacks;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** What a row may use. All rows share one stack, which starts on first need. Thread-safe. */
public final class Bench {
  private static final String FSYNC = "harrier.postgres.fsync";

  private final double scale;
  private final Path folder;
  private final PrintStream out;
  private final Deque<AutoCloseable> owned = new ArrayDeque<>();
  private @Nullable Stack stack;

  Bench(double scale, Path folder, PrintStream out) {
    this.scale = scale;
    this.folder = folder;
    this.out = out;
  }

  /** The servers. */
  public synchronized Stack stack() {
    if (stack == null) {
      // A commit's cost is the point here, so PostgreSQL is as durable as it is by default.
      stack = start("stack", "on");
    }
    return stack;
  }

  /** Further servers, for this row alone, whose PostgreSQL does not wait for the disk. */
  public Stack stackWithoutFsync() {
    return own(start("stack-without-fsync", "off"));
  }

  private Stack start(String logFolder, String fsync) {
    return Stacks.start(
        StackRequest.of(folder.resolve(logFolder)).withSetting(FSYNC, fsync), out::println);
  }

  /** A round's usual size, multiplied by {@code bench.scale}. */
  public int scaled(int usual) {
    return Math.toIntExact(Math.max(1, Math.round(usual * scale)));
  }

  /** The build's output folder. */
  public Path folder() {
    return folder;
  }

  /** This checkout's {@code ./harrier}. */
  public Path launcher() {
    return folder.toAbsolutePath().resolve("../../../harrier").normalize();
  }

  /** Closes the resource when the row ends. */
  public synchronized <T extends AutoCloseable> T own(T resource) {
    owned.push(resource);
    return resource;
  }

  /** Figures from servers that broke on the way are not to be trusted. */
  synchronized void requireHealthy() {
    if (stack != null && !stack.problems().isEmpty()) {
      throw new IllegalStateException(String.join(" ", stack.problems()));
    }
  }

  synchronized void endRow() throws Exception {
    while (!owned.isEmpty()) {
      owned.pop().close();
    }
  }

  synchronized String machine() {
    String jvm =
        "%d cores, %s %s, Java %s"
            .formatted(
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.version());
    return stack == null
        ? jvm
        : "%s, %s stack with RabbitMQ %s and Redis %s"
            .formatted(
                jvm,
                stack.info().kind(),
                stack.info().rabbitmq(),
                stack.info().stores().get("Redis"));
  }

  synchronized void close() {
    if (stack != null) {
      stack.close();
    }
  }
}
