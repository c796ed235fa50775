package dev.harrier.harness.process;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * A child process that leads its own session and process group, so that Ctrl-C at the terminal does
 * not reach it. It and its descendants end when it is closed or this JVM dies. Thread-safe.
 */
public final class Child implements Workload.Execution {
  private static final Duration WAIT_LIMIT = Duration.ofSeconds(5);

  private final Process process;
  private final Output output;
  private final Reaper reaper;
  private final String mark;
  private final CompletableFuture<Integer> exit;
  private final Set<Long> stopped = new HashSet<>();
  private final Map<Long, ProcessHandle> otherGroups = new ConcurrentHashMap<>();
  private volatile boolean closed;

  private Child(Process process, Output output, Reaper reaper, String mark) {
    this.process = process;
    this.output = output;
    this.reaper = reaper;
    this.mark = mark;
    exit = process.onExit().thenApply(Process::exitValue);
  }

  /**
   * Describes a child.
   *
   * @param command the program and its arguments, which no shell ever parses
   * @param log the file that its standard output and error are appended to
   */
  public static Launch command(List<String> command, Path log) {
    return new Launch(command, log);
  }

  static Child adopt(Process process, Output output, Reaper reaper, String mark) {
    reaper.ask("own", process.pid());
    // The group exists only once the child has got as far as setsid.
    spinUntil(() -> reaper.ask("0", -process.pid()) || !process.isAlive(), WAIT_LIMIT);
    return new Child(process, output, reaper, mark);
  }

  public long pid() {
    return process.pid();
  }

  @Override
  public boolean isAlive() {
    return process.isAlive();
  }

  @Override
  public boolean signal(Signal signal) {
    return process.isAlive() && reaper.signal(signal, pid());
  }

  /**
   * Signals its process group, and the others that {@link #findDescendants} last found. Quick, and
   * returns once the signal is sent; false if its own group was empty.
   */
  @Override
  public boolean signalAll(Signal signal) {
    if (closed) {
      return false;
    }
    boolean any = reaper.signal(signal, -pid());
    // The id of a group that has emptied may belong to an unrelated process by now.
    otherGroups.values().removeIf(member -> !member.isAlive());
    otherGroups.keySet().forEach(group -> reaper.signal(signal, -group));
    return any;
  }

  /**
   * Looks for descendants that have a process group of their own, as under a supervisor. Tells
   * whether the process or anything that it started still runs. Takes milliseconds.
   */
  @Override
  public boolean findDescendants() {
    Map<Long, ProcessHandle> found =
        closed ? Map.of() : Descendants.groupsOf(process.toHandle(), mark, reaper);
    otherGroups.putAll(found);
    otherGroups.remove(pid());
    return !found.isEmpty();
  }

  /** Signals the group, then descendants that have left it. Takes milliseconds. */
  public synchronized void signalTree(Signal signal) {
    List<ProcessHandle> descendants =
        process.isAlive() ? process.descendants().toList() : List.of();
    if (signal == Signal.STOP) {
      // A stopped process cannot notice that its parent has gone, so the reaper must know of it.
      descendants.stream()
          .map(ProcessHandle::pid)
          .filter(stopped::add)
          .forEach(each -> reaper.ask("own", each));
    }
    signalAll(signal);
    descendants.stream()
        .filter(ProcessHandle::isAlive)
        .forEach(descendant -> reaper.signal(signal, descendant.pid()));
    if (signal == Signal.CONT || signal == Signal.KILL) {
      stopped.forEach(each -> reaper.ask("disown", each));
      stopped.clear();
    }
  }

  @Override
  public CompletableFuture<Integer> onExit() {
    return exit.copy();
  }

  @Override
  public OptionalInt exitCode() {
    return process.isAlive() ? OptionalInt.empty() : OptionalInt.of(process.exitValue());
  }

  @Override
  public boolean awaitExit(Duration limit) throws InterruptedException {
    return process.waitFor(limit.toNanos(), TimeUnit.NANOSECONDS);
  }

  @Override
  public Path log() {
    return output.file();
  }

  @Override
  public String tail(int lines) {
    return output.tail(lines, !process.isAlive());
  }

  @Override
  public Optional<String> logCutBecause() {
    return output.cutBecause();
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    signalTree(Signal.KILL);
    findDescendants();
    signalAll(Signal.KILL);
    closed = true;

    spinUntil(() -> !process.isAlive(), WAIT_LIMIT);
    output.awaitEnd(WAIT_LIMIT);
    reaper.ask("disown", pid());
  }

  /** For waits of a few milliseconds that must finish even on an interrupted thread. */
  static void spinUntil(BooleanSupplier condition, Duration limit) {
    long start = System.nanoTime();
    boolean interrupted = false;
    while (!condition.getAsBoolean() && System.nanoTime() - start < limit.toNanos()) {
      interrupted |= Thread.interrupted();
      LockSupport.parkNanos(500_000);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
