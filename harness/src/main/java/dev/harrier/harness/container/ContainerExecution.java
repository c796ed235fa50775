package dev.harrier.harness.container;

import dev.harrier.harness.process.Signal;
import dev.harrier.harness.process.Workload;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One container of a {@link ContainerWorkload}. All its processes end with the first. */
final class ContainerExecution implements Workload.Execution {
  private static final Duration WAIT_LIMIT = Duration.ofSeconds(5);
  private static final Executor IN_A_SECOND =
      CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS);

  private final AttachedContainer container;
  private final Signaller signaller;
  private final Set<Long> otherGroups = ConcurrentHashMap.newKeySet();
  private boolean closed;
  private volatile boolean lost;

  @SuppressWarnings("FutureReturnValueIgnored") // A signaller that has died owns nothing.
  ContainerExecution(AttachedContainer container, Signaller signaller) {
    this.container = container;
    this.signaller = signaller;
    if (container.pid() > 0) {
      signaller.own(container.pid());
      container.exit().thenRun(() -> signaller.disown(container.pid()));
      IN_A_SECOND.execute(this::forgetEmptyGroups);
    }
  }

  @Override
  public boolean isAlive() {
    return !container.exit().isDone();
  }

  @Override
  public boolean signal(Signal signal) {
    return canBeSignalled() && signaller.signal(signal, List.of(container.pid()));
  }

  /** Process 1 leads a process group. Others are known once {@link #findDescendants} has run. */
  @Override
  public boolean signalAll(Signal signal) {
    Set<Long> groups = new HashSet<>(otherGroups);
    groups.add(container.pid());
    return canBeSignalled()
        && signaller.signal(signal, groups.stream().map(group -> -group).toList());
  }

  private boolean canBeSignalled() {
    return container.pid() > 0 && isAlive();
  }

  @Override
  public boolean findDescendants() {
    if (canBeSignalled()) {
      otherGroups.addAll(signaller.processes().groupsUnder(container.pid()));
      otherGroups.remove(container.pid());
    }
    return isAlive();
  }

  /** The id of a group that has emptied could, in time, be given to an unrelated one. */
  private void forgetEmptyGroups() {
    if (isAlive()) {
      otherGroups.removeIf(group -> !signaller.exists(-group));
      IN_A_SECOND.execute(this::forgetEmptyGroups);
    }
  }

  @Override
  public CompletableFuture<Integer> onExit() {
    return container.exit().copy();
  }

  @Override
  public OptionalInt exitCode() {
    return isAlive() ? OptionalInt.empty() : OptionalInt.of(container.exit().join());
  }

  @Override
  public boolean awaitExit(Duration limit) throws InterruptedException {
    try {
      container.exit().get(limit.toNanos(), TimeUnit.NANOSECONDS);
      return true;
    } catch (TimeoutException | ExecutionException stillRunning) {
      return false;
    }
  }

  @Override
  public Path log() {
    return container.output().file();
  }

  @Override
  public String tail(int lines) {
    return container.output().tail(lines, !isAlive());
  }

  @Override
  public Optional<String> logCutBecause() {
    return container.output().cutBecause();
  }

  /** Known once it is closed. The signaller ends when the engine does. */
  @Override
  public Optional<String> lostBecause() {
    return lost
        ? Optional.of("the engine stopped, or the container that signals the subject was removed")
        : Optional.empty();
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    if (!kill()) {
      container.remove();
    }
    lost = !signaller.isAlive();
    container.output().awaitEnd(WAIT_LIMIT);
  }

  /** Tells whether the engine has then reported the exit. */
  private boolean kill() {
    try {
      signalAll(Signal.KILL);
    } catch (UncheckedIOException signallerHasDied) {
      return false;
    }
    int unknown = AttachedContainer.UNKNOWN_EXIT;
    return onExit().completeOnTimeout(unknown, WAIT_LIMIT.toSeconds(), TimeUnit.SECONDS).join()
        != unknown;
  }
}
