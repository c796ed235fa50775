package dev.harrier.harness.instance;

import dev.harrier.harness.input.Durations;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.process.Workload;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.subject.Service;
import dev.harrier.harness.wire.Link;
import dev.harrier.harness.wire.Network;
import dev.harrier.harness.wire.amqp.BrokerLink;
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
 * One named copy of the subject, such as {@code consumer-1}. It keeps its name and links when its
 * process is replaced. Thread-safe.
 */
public final class Instance {
  private static final Duration SOCKETS_CLOSE = Duration.ofSeconds(2);
  private static final long RESTART_DELAY_MICROS = 1_000_000;

  /** Enough to use up the delivery limit of 20 that RabbitMQ 4 sets, twice over. */
  private static final int MOST_RESTARTS = 50;

  private static final int TAIL_LINES = 20;

  private final String name;
  private final Service service;
  private final Workload workload;
  private final BrokerLink broker;
  private final Link dependencies;
  private final Path runFolder;
  private final @Nullable Path verbatimFolder;
  private final Recorder recorder;
  private final List<InstanceProcess> processes = new CopyOnWriteArrayList<>();
  private int restarts;
  private long markedLogBytes;

  Instance(
      String name,
      Service service,
      Workload workload,
      BrokerLink broker,
      Link dependencies,
      Path runFolder,
      @Nullable Path verbatimFolder,
      Recorder recorder) {
    this.name = name;
    this.service = service;
    this.workload = workload;
    this.broker = broker;
    this.dependencies = dependencies;
    this.runFolder = runFolder;
    this.verbatimFolder = verbatimFolder;
    this.recorder = recorder;
  }

  public String name() {
    return name;
  }

  public Service service() {
    return service;
  }

  public BrokerLink broker() {
    return broker;
  }

  /** Leads to its stores, and to the API that takes its effects. It may have no addresses. */
  public Link dependencies() {
    return dependencies;
  }

  /** The networks of both its links. */
  public List<Network> networks() {
    return List.of(broker.network(), dependencies.network());
  }

  /** See {@link Network#delayRequests}. */
  public void delayRequests(Duration delay) {
    networks().forEach(network -> network.delayRequests(delay));
  }

  /** Whether its process has been turned away for an exclusive consumer. */
  public boolean stoodBy() {
    return broker.seen().stoodBySince(current().startedMicros);
  }

  /** Whether it is subscribed to all its queues, and listens if it takes requests. */
  public boolean takesWork() {
    return broker.takesWork(service.workQueues());
  }

  /** How many processes it has started. */
  public int starts() {
    return processes.size();
  }

  public boolean running() {
    return !processes.isEmpty() && current().running();
  }

  /** Starts a process, unless one is running. */
  public synchronized void start() {
    if (running()) {
      return;
    }
    processes.forEach(InstanceProcess::killAll);
    String log =
        "logs/" + name + (processes.isEmpty() ? "" : "." + (processes.size() + 1)) + ".log";
    recorder.event(new Event.Started(name, log));
    markedLogBytes = 0;
    broker.processStarts();
    try {
      List<Path> verbatim =
          verbatimFolder == null
              ? List.of()
              : List.of(verbatimFolder.resolve(log), verbatimFolder.resolve(log + ".stderr"));
      long startedMicros = recorder.nowMicros();
      Workload.Execution execution = workload.start(runFolder.resolve(log), verbatim);
      processes.add(new InstanceProcess(name, execution, verbatim, startedMicros, recorder));
    } catch (IOException e) {
      String why = "cannot start " + name + ": " + e.getMessage();
      throw e instanceof Workload.Refused && processes.isEmpty()
          ? new SetupException(why, e)
          : new UncheckedIOException(why, e);
    }
  }

  /**
   * Waits until the process has its port and its queues, or stands by for them. If it does not,
   * says why, with the end of its log.
   */
  public Optional<String> awaitSubscribed() throws InterruptedException {
    return awaitSubscribed(() -> false);
  }

  Optional<String> awaitSubscribed(BooleanSupplier giveUp) throws InterruptedException {
    InstanceProcess process = current();
    BooleanSupplier ready = () -> broker.hasListened() && missingQueues(process).isEmpty();
    Poll.until(
        () ->
            ready.getAsBoolean()
                || !process.running()
                || broker.seen().unreadable().isPresent()
                || giveUp.getAsBoolean(),
        service.startsWithin());
    if (ready.getAsBoolean()) {
      // Found now, because a signal sent from the relay's thread has no time to search.
      process.execution.findDescendants();
      return Optional.empty();
    }
    String problem = whyNotSubscribed(process);
    String tail = process.execution.tail(TAIL_LINES).stripTrailing();
    String log = tail.isEmpty() ? "Its log is empty." : "Its log ends:\n" + tail;
    String handshake = broker.failedHandshake().map(" "::concat).orElse("");
    return Optional.of(name + " " + problem + "." + handshake + Collisions.hint(tail) + "\n" + log);
  }

  /** Those that it has neither subscribed to, even for a moment, nor stood by for. */
  private List<String> missingQueues(InstanceProcess process) {
    return service.workQueues().stream()
        .filter(queue -> !broker.seen().subscribedSince(queue, process.startedMicros) && !stoodBy())
        .toList();
  }

  private String whyNotSubscribed(InstanceProcess process) {
    Optional<String> unreadable = broker.seen().unreadable();
    if (unreadable.isPresent()) {
      return "cannot be judged: " + unreadable.get() + ", and Harrier reads plain AMQP 0-9-1";
    }
    if (!process.running()) {
      return "exited with code "
          + process.execution.onExit().join()
          + " before it "
          + (service.workQueues().isEmpty() ? "listened" : "subscribed");
    }
    String within = " within " + Durations.format(service.startsWithin());
    List<String> missing = missingQueues(process);
    if (missing.isEmpty()) {
      return "did not listen on ${port}" + within;
    }
    if (missing.size() < service.workQueues().size()) {
      return "did not subscribe to " + String.join(" or ", missing) + within;
    }
    List<String> others = broker.seen().otherQueues();
    if (others.isEmpty()) {
      boolean connected = broker.seen().connectedSince(process.startedMicros);
      return (connected ? "did not subscribe" : "did not connect") + within;
    }
    return "subscribed to %s, but not to %s%s. Name its work queue under topology.queue"
        .formatted(String.join(", ", others), String.join(" or ", service.workQueues()), within);
  }

  /** Sends SIGKILL to the process and its children. Quick enough for the relay's thread. */
  public void kill() {
    InstanceProcess process = current();
    process.exitPlanned = true;
    process.execution.signalAll(Signal.KILL);
  }

  /** Sends the subject's stop signal. Quick enough for the relay's thread. */
  public void askToStop() {
    InstanceProcess process = current();
    process.exitPlanned = true;
    recorder.event(new Event.Draining(name));
    process.execution.signal(service.stop().signal().toSignal());
  }

  /** Gives a process that was asked to stop at that moment the rest of its grace period. */
  public Event.Drained awaitStop(long askedMicros) throws InterruptedException {
    InstanceProcess process = current();
    GracefulStop stopping =
        new GracefulStop(process.execution, broker, service.stop(), recorder, askedMicros);
    OptionalLong took = stopping.await();
    boolean exited = took.isPresent();
    long micros = took.orElseGet(stopping::elapsedMicros);
    process.killAll();
    int code = process.execution.exitCode().orElse(-1);
    return new Event.Drained(
        name,
        micros,
        exited && service.stop().isClean(code),
        exited
            ? "exited with code " + code + " when asked to stop"
            : "was killed after its grace period of " + Durations.format(service.stop().grace()));
  }

  /** Waits until a killed process has gone, and the broker has been told. */
  public void awaitGone() throws InterruptedException {
    current().killAll();
    Poll.until(() -> broker.connections() == 0, SOCKETS_CLOSE);
  }

  /** As {@link #pause}, for a moment so short that the ledger need not know. */
  public void freeze(boolean frozen) {
    current().execution.signalAll(frozen ? Signal.STOP : Signal.CONT);
  }

  public void pause(boolean pause) {
    freeze(pause);
    recorder.event(new Event.Paused(name, pause));
  }

  /** Replaces a process that exited by itself, as a supervisor would. */
  synchronized void supervise() {
    InstanceProcess process = current();
    if (!process.exitPlanned
        && !process.running()
        && recorder.nowMicros() - process.exited.join() > RESTART_DELAY_MICROS
        && restarts++ < MOST_RESTARTS) {
      start();
    }
  }

  synchronized void markLog() {
    long bytes = current().execution.log().toFile().length();
    if (bytes != markedLogBytes) {
      markedLogBytes = bytes;
      recorder.event(new Event.LogMark(name, bytes));
    }
  }

  Stream<InstanceProcess> processes() {
    return processes.stream();
  }

  synchronized void close() {
    processes.forEach(InstanceProcess::killAll);
  }

  private InstanceProcess current() {
    return processes.get(processes.size() - 1);
  }
}
