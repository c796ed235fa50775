package dev.harrier.harness.instance;

import dev.harrier.harness.input.Durations;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.process.Child;
import dev.harrier.harness.process.Launch;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.subject.Invocation;
import dev.harrier.harness.subject.Stop;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.wire.Link;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One named place in the fleet, such as {@code consumer-1}, which outlives the processes that fill
 * it. Thread-safe.
 */
public final class Instance {
  private static final Duration SOCKETS_CLOSE = Duration.ofSeconds(2);
  private static final long RESTART_DELAY_MICROS = 1_000_000;
  private static final int MOST_RESTARTS = 10;
  private static final int TAIL_LINES = 20;

  private final String name;
  private final Subject subject;
  private final Invocation invocation;
  private final Link broker;
  private final Link stores;
  private final Path runFolder;
  private final @Nullable Path verbatimFolder;
  private final Recorder recorder;
  private final List<Incarnation> lives = new CopyOnWriteArrayList<>();
  private int restarts;
  private long markedLogBytes;

  Instance(
      String name,
      Subject subject,
      Invocation invocation,
      Link broker,
      Link stores,
      Path runFolder,
      @Nullable Path verbatimFolder,
      Recorder recorder) {
    this.name = name;
    this.subject = subject;
    this.invocation = invocation;
    this.broker = broker;
    this.stores = stores;
    this.runFolder = runFolder;
    this.verbatimFolder = verbatimFolder;
    this.recorder = recorder;
  }

  public String name() {
    return name;
  }

  public Link broker() {
    return broker;
  }

  /** Has no addresses where the subject uses no store. */
  public Link stores() {
    return stores;
  }

  public boolean running() {
    return !lives.isEmpty() && current().running();
  }

  /** Starts a process, unless one is running. */
  public synchronized void start() {
    if (running()) {
      return;
    }
    lives.forEach(Incarnation::bury);
    String log = "logs/" + name + (lives.isEmpty() ? "" : "." + (lives.size() + 1)) + ".log";
    recorder.event(new Event.Started(name, log));
    markedLogBytes = 0;
    try {
      Path verbatim = verbatimFolder == null ? null : verbatimFolder.resolve(log);
      Child child = launch(invocation, runFolder.resolve(log)).verbatimCopy(verbatim).start();
      lives.add(new Incarnation(name, child, verbatim, recorder));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot start " + name + ": " + e.getMessage(), e);
    }
  }

  static Launch launch(Invocation invocation, Path log) {
    return Child.command(invocation.command(), log)
        .folder(invocation.folder())
        // Harrier's own settings may hold an external broker's administrator password.
        .withoutVariables(variable -> variable.startsWith("HARRIER_EXTERNAL_"))
        .environment(invocation.environment())
        .hidingSecrets();
  }

  /** Waits until the process subscribes. If it does not, says why, with the end of its log. */
  public Optional<String> awaitSubscribed() throws InterruptedException {
    Incarnation life = current();
    Duration limit = subject.file().startsWithin();
    Poll.until(
        () -> broker.subscribed() || !life.running() || broker.unreadable().isPresent(), limit);
    if (broker.subscribed()) {
      return Optional.empty();
    }
    String problem =
        broker
            .unreadable()
            .map(why -> "cannot be judged: " + why + ", and Harrier reads plain AMQP 0-9-1")
            .orElseGet(
                () ->
                    life.running()
                        ? (broker.connections() == 0 ? "did not connect" : "did not subscribe")
                            + " within "
                            + Durations.format(limit)
                        : "exited with code "
                            + life.child.onExit().join()
                            + " before it subscribed");
    String tail = life.child.tail(TAIL_LINES).stripTrailing();
    return Optional.of(
        name
            + " "
            + problem
            + ".\n"
            + (tail.isEmpty() ? "Its log is empty." : "Its log ends:\n" + tail));
  }

  /** Sends SIGKILL to the process and its children. Quick enough for the relay's thread. */
  public void kill() {
    Incarnation life = current();
    life.doomed = true;
    life.child.signalGroup(Signal.KILL);
  }

  /** Sends the subject's stop signal. Quick enough for the relay's thread. */
  public void askToStop() {
    Incarnation life = current();
    life.doomed = true;
    recorder.event(new Event.Draining(name));
    life.child.signal(stop().signal().toSignal());
  }

  /** Gives a process that was asked to stop at that moment the rest of its grace period. */
  public Event.Drained awaitStop(long askedMicros) throws InterruptedException {
    Incarnation life = current();
    boolean exited = life.child.awaitExit(graceLeft(askedMicros));
    // A wrapper script may die at once and leave the service running: that gets the signal too.
    if (exited && !Poll.until(() -> !broker.subscribed(), Duration.ofMillis(250))) {
      life.child.signalGroup(stop().signal().toSignal());
      exited = Poll.until(() -> broker.connections() == 0, graceLeft(askedMicros));
    }
    long micros = recorder.nowMicros() - askedMicros;
    life.bury();
    int code = life.child.exitCode().orElse(-1);
    return new Event.Drained(
        name,
        micros,
        exited && stop().isClean(code),
        exited
            ? "exited with code " + code + " when asked to stop"
            : "was killed after its grace period of " + Durations.format(stop().grace()));
  }

  /** Waits until a killed process has gone, and the broker has been told. */
  public void awaitGone() throws InterruptedException {
    current().bury();
    Poll.until(() -> broker.connections() == 0, SOCKETS_CLOSE);
  }

  public void pause(boolean pause) {
    current().child.signalGroup(pause ? Signal.STOP : Signal.CONT);
    recorder.event(new Event.Paused(name, pause));
  }

  /** Replaces a process that exited by itself, as a supervisor would. */
  synchronized void supervise() {
    Incarnation life = current();
    if (!life.doomed
        && !life.running()
        && recorder.nowMicros() - life.exited.join() > RESTART_DELAY_MICROS
        && restarts++ < MOST_RESTARTS) {
      start();
    }
  }

  synchronized void markLog() {
    long bytes = current().child.log().toFile().length();
    if (bytes != markedLogBytes) {
      markedLogBytes = bytes;
      recorder.event(new Event.LogMark(name, bytes));
    }
  }

  Stream<Incarnation> lives() {
    return lives.stream();
  }

  synchronized void close() {
    lives.forEach(Incarnation::bury);
  }

  private Duration graceLeft(long askedMicros) {
    return stop().grace().minusNanos((recorder.nowMicros() - askedMicros) * 1000);
  }

  private Stop stop() {
    return subject.file().stop();
  }

  private Incarnation current() {
    return lives.get(lives.size() - 1);
  }
}
