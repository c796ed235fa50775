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
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One named place in the fleet, such as {@code consumer-1}, which outlives the processes that fill
 * it. Thread-safe.
 */
public final class Instance {
  private static final Duration SOCKETS_CLOSE = Duration.ofSeconds(2);
  private static final long RESTART_DELAY_MICROS = 1_000_000;

  /** Enough to use up the delivery limit of 20 that RabbitMQ 4 sets, twice over. */
  private static final int MOST_RESTARTS = 50;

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
      Launch launch = launch(invocation, runFolder.resolve(log));
      List<Path> verbatim = List.of();
      if (verbatimFolder != null) {
        verbatim = List.of(verbatimFolder.resolve(log), verbatimFolder.resolve(log + ".stderr"));
        launch.verbatimCopies(verbatim.get(0), verbatim.get(1));
      }
      long startedMicros = recorder.nowMicros();
      lives.add(new Incarnation(name, launch.start(), verbatim, startedMicros, recorder));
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

  /**
   * Waits until the process subscribes to the work queue, or stands by for it. If it does not, says
   * why, with the end of its log.
   */
  public Optional<String> awaitSubscribed() throws InterruptedException {
    return awaitSubscribed(() -> false);
  }

  Optional<String> awaitSubscribed(BooleanSupplier hopeless) throws InterruptedException {
    Incarnation life = current();
    BooleanSupplier ready = () -> broker.readySince(life.startedMicros);
    Poll.until(
        () ->
            ready.getAsBoolean()
                || !life.running()
                || broker.unreadable().isPresent()
                || hopeless.getAsBoolean(),
        subject.file().startsWithin());
    if (ready.getAsBoolean()) {
      life.child.findGroups(); // An aimed signal has no time to look for them.
      return Optional.empty();
    }
    String problem = whyNotSubscribed(life);
    String tail = life.child.tail(TAIL_LINES).stripTrailing();
    return Optional.of(
        name
            + " "
            + problem
            + ".\n"
            + (tail.isEmpty() ? "Its log is empty." : "Its log ends:\n" + tail));
  }

  private String whyNotSubscribed(Incarnation life) {
    if (broker.unreadable().isPresent()) {
      return "cannot be judged: "
          + broker.unreadable().get()
          + ", and Harrier reads plain AMQP 0-9-1";
    }
    if (!life.running()) {
      return "exited with code " + life.child.onExit().join() + " before it subscribed";
    }
    String within = " within " + Durations.format(subject.file().startsWithin());
    if (broker.otherQueues().isEmpty()) {
      return (broker.connectedSince(life.startedMicros) ? "did not subscribe" : "did not connect")
          + within;
    }
    return "subscribed to "
        + String.join(", ", broker.otherQueues())
        + ", but not to "
        + subject.file().topology().queue()
        + within
        + ". Name its work queue under topology.queue";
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
    GracefulStop stopping = new GracefulStop(life.child, broker, stop(), recorder, askedMicros);
    OptionalLong took = stopping.await();
    boolean exited = took.isPresent();
    long micros = took.orElseGet(stopping::elapsedMicros);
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

  private Stop stop() {
    return subject.file().stop();
  }

  private Incarnation current() {
    return lives.get(lives.size() - 1);
  }
}
