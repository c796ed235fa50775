package dev.harrier.harness.instance;

import dev.harrier.harness.input.Names;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.process.Port;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.subject.EffectSpec;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.Wiring;
import dev.harrier.harness.wire.Link;
import dev.harrier.harness.wire.Relay;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every instance of a run's subject. Closing it kills whatever still runs. */
public final class Instances implements AutoCloseable {
  private final Subject subject;
  private final Path runFolder;
  private final @Nullable Path verbatimFolder;
  private final Recorder recorder;
  private final List<Instance> all = new CopyOnWriteArrayList<>();
  private final List<Port> ports = new ArrayList<>();
  private boolean supervised;

  /** The scratch folder is private, and goes with the run. */
  public Instances(Subject subject, Path runFolder, Path scratch, Recorder recorder) {
    this.subject = subject;
    this.runFolder = runFolder;
    // Hiding a secret could also hide an id that happens to contain it.
    this.verbatimFolder = subject.effects() instanceof EffectSpec.Log ? scratch : null;
    this.recorder = recorder;
  }

  /** The name of the instance with this number, counting from 1. */
  public static String nameOf(int number) {
    return "consumer-" + number;
  }

  /** Gives one more instance its links, and starts it. */
  public void add(
      Relay relay,
      Sandbox sandbox,
      @Nullable Sandbox second,
      Duration work,
      @Nullable Duration retryDelay,
      Map<String, String> placeholders)
      throws IOException {
    String name = nameOf(all.size() + 1);
    // Each instance lists another node first, so that every node of a cluster has a client.
    List<Endpoint> nodes = new ArrayList<>(sandbox.amqpNodes());
    Collections.rotate(nodes, -all.size());
    Link broker = relay.brokerLink(name, nodes, subject.file().topology().queue()::equals);
    List<InetSocketAddress> addresses = broker.addresses();
    Map<String, String> values = new HashMap<>(placeholders);
    if (second != null) {
      values.put(
          Subject.SECOND_BROKER, second.amqpUrl(relay.extend(broker, second.amqpNodes().get(0))));
    }
    List<Endpoint> servers = new ArrayList<>();
    if (subject.usesRedis()) {
      servers.add(sandbox.redis().endpoint());
    }
    sandbox.postgres().ifPresent(database -> servers.add(database.endpoint()));
    Link stores = relay.storeLink(name, servers);
    Port port = Port.reserve();
    ports.add(port);
    Wiring wiring =
        new Wiring(
            sandbox,
            addresses,
            subject.usesRedis() ? stores.addresses().get(0) : null,
            sandbox.postgres().isPresent() ? stores.addresses().get(servers.size() - 1) : null,
            name,
            port.number(),
            work,
            retryDelay,
            values);
    Instance instance =
        new Instance(
            name,
            subject,
            subject.invocation(wiring),
            broker,
            stores,
            runFolder,
            verbatimFolder,
            recorder);
    instance.start();
    all.add(instance);
  }

  public List<Instance> all() {
    return List.copyOf(all);
  }

  /**
   * Waits until all have subscribed, or says why the first that did not has not.
   *
   * @param hopeless tells, from a refused declaration, that there is no point in waiting
   */
  public Optional<String> awaitSubscribed(Predicate<String> hopeless) throws InterruptedException {
    for (Instance instance : all) {
      Optional<String> problem =
          instance.awaitSubscribed(() -> refusedDeclarations().anyMatch(hopeless));
      if (problem.isPresent()) {
        return problem;
      }
    }
    supervise(true);
    return Optional.empty();
  }

  /** Restarts crashed processes and notes how far their logs have got. Call it often. */
  public synchronized void tend() {
    for (Instance instance : all) {
      instance.markLog();
      if (supervised) {
        instance.supervise();
      }
    }
  }

  /** Kills every instance, and then starts each again. */
  public void restartAll() throws InterruptedException {
    for (Instance instance : all) {
      instance.awaitGone();
    }
    all.forEach(Instance::start);
  }

  /** The broker's reasons for refusing declarations that differ from what exists. */
  public Stream<String> refusedDeclarations() {
    return all.stream().flatMap(each -> each.broker().refusedDeclarations().stream());
  }

  public boolean anyConsumesOtherQueues() {
    return all.stream().anyMatch(each -> !each.broker().otherQueues().isEmpty());
  }

  /** Whether one of them keeps the others off the work queue. */
  public boolean exclusive() {
    return all.stream().anyMatch(each -> each.broker().exclusive());
  }

  /** Of those that are subscribed, the one that was last given work. */
  public Optional<Instance> active() {
    TreeMap<Long, Instance> byLastWork = new TreeMap<>();
    for (Instance each : all) {
      each.broker().lastWorkMicros().ifPresent(micros -> byLastWork.put(micros, each));
    }
    return Optional.ofNullable(byLastWork.lastEntry()).map(Map.Entry::getValue);
  }

  /** Whether any has completed a message that was delivered after the given moment. */
  public boolean completedSince(long micros) {
    return all.stream().anyMatch(each -> each.broker().completedSince(micros));
  }

  public Optional<String> unreadable() {
    return all.stream().flatMap(each -> each.broker().unreadable().stream()).findFirst();
  }

  /** The instance with a name that the scenario's reader has checked. */
  public Instance named(String name) {
    return all.stream().filter(each -> Names.same(each.name(), name)).findAny().orElseThrow();
  }

  /** The prefetch of each subscription that any instance has. */
  public List<Integer> prefetches() {
    return all.stream().flatMap(each -> each.broker().prefetches().stream()).toList();
  }

  public boolean autoAck() {
    return all.stream().anyMatch(each -> each.broker().autoAck());
  }

  /** How many publishes the instances have begun. */
  public long publishes() {
    return all.stream().mapToLong(each -> each.broker().publishes()).sum();
  }

  /** Each process's output with nothing hidden, for a subject whose effects are in its log. */
  public List<Path> verbatimLogs() {
    return all.stream()
        .flatMap(Instance::lives)
        .flatMap(life -> life.verbatimLogs.stream())
        .toList();
  }

  /** One sentence for each log that lacks some output. */
  public List<String> cutLogs() {
    return all.stream()
        .flatMap(Instance::lives)
        .map(life -> life.child)
        .flatMap(
            child ->
                child
                    .logCutBecause()
                    .map(why -> child.log().getFileName() + " is cut off: " + why + ".")
                    .stream())
        .toList();
  }

  /** Stops all at once, in good order, so that each can flush what it has buffered. */
  public void stop() throws InterruptedException {
    supervise(false);
    all.forEach(each -> each.broker().network().resetDropped());
    List<Instance> running = all.stream().filter(Instance::running).toList();
    long asked = recorder.nowMicros();
    running.forEach(Instance::askToStop);
    // Each is watched at the same time, since a wrapper's child may still have to be signalled.
    ExecutorService watchers = Executors.newCachedThreadPool();
    try {
      for (Future<Event.Drained> stopped :
          watchers.invokeAll(
              running.stream()
                  .<Callable<Event.Drained>>map(each -> () -> each.awaitStop(asked))
                  .toList())) {
        Event.Drained drained = stopped.get();
        if (!drained.clean()) {
          recorder.event(
              new Event.Note("At the end, " + drained.instance() + " " + drained.how() + "."));
        }
      }
    } catch (ExecutionException e) {
      throw new IllegalStateException("the subject could not be stopped: " + e.getCause(), e);
    } finally {
      watchers.shutdownNow();
    }
    all.forEach(Instance::close);
    all.forEach(each -> each.broker().network().closeDroppedAtServer());
  }

  @Override
  public void close() {
    supervise(false);
    all.forEach(Instance::close);
    ports.forEach(Port::close);
  }

  private synchronized void supervise(boolean on) {
    supervised = on;
  }
}
