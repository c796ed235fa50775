package dev.harrier.harness.instance;

import dev.harrier.harness.codec.http.HttpCodec;
import dev.harrier.harness.effect.EffectSources;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.process.Port;
import dev.harrier.harness.process.Workload;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.subject.Service;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.Workloads;
import dev.harrier.harness.wire.Link;
import dev.harrier.harness.wire.Relay;
import dev.harrier.harness.wire.amqp.ServedRequests;
import dev.harrier.harness.wire.exchange.ExchangeProtocol;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every instance of a run's subject. Closing it kills whatever still runs. */
public final class Instances implements AutoCloseable {
  private final Subject subject;
  private final Path runFolder;
  private final Path scratch;
  private final @Nullable Path verbatimFolder;
  private final Recorder recorder;
  private final List<Instance> all = new CopyOnWriteArrayList<>();
  private final List<Port> ports = new ArrayList<>();
  private final List<ServedRequests> servers = new ArrayList<>();
  private boolean supervised;

  /** The scratch folder is private, and goes with the run. */
  public Instances(Subject subject, Path runFolder, Path scratch, Recorder recorder) {
    this.subject = subject;
    this.runFolder = runFolder;
    this.scratch = scratch;
    // Hiding a secret could also hide an id that happens to contain it.
    this.verbatimFolder = subject.effects().readsLogs() ? scratch : null;
    this.recorder = recorder;
  }

  /** The name of the instance with this number, counting from 1. */
  public static String nameOf(int number) {
    return "consumer-" + number;
  }

  public Subject subject() {
    return subject;
  }

  /**
   * Gives one more instance its links, and starts it.
   *
   * @param brokers a sandbox on each; Toxiproxy reaches only the first
   * @param placeholders the values that are neither a server's nor the instance's port
   */
  public void add(
      Service service,
      Relay relay,
      List<Sandbox> brokers,
      EffectSources effects,
      Map<String, String> placeholders)
      throws IOException {
    String name = service.instanceName(of(service).size() + 1);
    Links links =
        Links.open(new Links.Shared(subject, relay, brokers, scratch), service, name, all.size());
    Link dependencies = links.dependencies();
    Port port = Port.reserve();
    ports.add(port);
    Map<String, String> values = new HashMap<>(placeholders);
    values.put("port", String.valueOf(port.number()));
    values.putAll(
        effects.placeholders(
            api -> {
              Endpoint server = Endpoint.of(api);
              dependencies.listenFor(
                  server, false, new ExchangeProtocol(relay, name, "http", false, HttpCodec::new));
              return dependencies.addressOf(server).orElseThrow();
            }));
    values.putAll(service.placeholders());
    values.putAll(links.placeholders());
    if (service.servesHttp()) {
      servers.add(links.broker().serveAt(port.address()));
    }
    Workload workload = new Workloads(service, values, links.hosts(), scratch).instance();
    Instance instance =
        new Instance(
            name,
            service,
            workload,
            links.broker(),
            dependencies,
            runFolder,
            verbatimFolder,
            recorder);
    instance.start();
    all.add(instance);
  }

  public List<Instance> of(Service service) {
    return all.stream().filter(each -> each.service().equals(service)).toList();
  }

  /** Those that take the load as requests. */
  public List<ServedRequests> servers() {
    return List.copyOf(servers);
  }

  public List<Instance> all() {
    return List.copyOf(all);
  }

  /**
   * Waits until all have subscribed, or says why the first that did not has not.
   *
   * @param giveUp tells that there is no point in waiting
   */
  public Optional<String> awaitSubscribed(BooleanSupplier giveUp) throws InterruptedException {
    for (Instance instance : all) {
      Optional<String> problem = instance.awaitSubscribed(giveUp);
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
    return all.stream().flatMap(each -> each.broker().seen().refusedDeclarations().stream());
  }

  public boolean anyConsumesOtherQueues() {
    return all.stream().anyMatch(each -> !each.broker().seen().otherQueues().isEmpty());
  }

  /** Whether one of them keeps the others off the work queue. */
  public boolean exclusive(Service service) {
    return of(service).stream().anyMatch(each -> each.broker().seen().exclusive());
  }

  /** Of those that are subscribed, the one that was last given work. */
  public Optional<Instance> active(Service service) {
    TreeMap<Long, Instance> byLastWork = new TreeMap<>();
    for (Instance each : of(service)) {
      each.broker().lastWorkMicros().ifPresent(micros -> byLastWork.put(micros, each));
    }
    return Optional.ofNullable(byLastWork.lastEntry()).map(Map.Entry::getValue);
  }

  /** Whether any has completed a message that was delivered after the given moment. */
  public boolean completedSince(long micros) {
    return all.stream().anyMatch(each -> each.broker().seen().completedSince(micros));
  }

  public Optional<String> unreadable() {
    return all.stream().flatMap(each -> each.broker().seen().unreadable().stream()).findFirst();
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
    return all.stream().mapToLong(each -> each.broker().seen().publishes()).sum();
  }

  /** Each process's output with nothing hidden, for a subject whose effects are in its log. */
  public List<Path> verbatimLogs() {
    return all.stream()
        .flatMap(Instance::processes)
        .flatMap(process -> process.verbatimLogs.stream())
        .toList();
  }

  /** One sentence for each log that lacks some output. */
  public List<String> cutLogs() {
    return all.stream()
        .flatMap(Instance::processes)
        .flatMap(process -> process.logCutNotice().stream())
        .toList();
  }

  /** Stops all at once, in good order, so that each can flush what it has buffered. */
  public void stop() throws InterruptedException {
    supervise(false);
    all.forEach(each -> each.broker().network().resetDropped());
    List<Instance> running = all.stream().filter(Instance::running).toList();
    long asked = recorder.nowMicros();
    running.forEach(Instance::askToStop);
    List<Callable<Event.Drained>> waits = new ArrayList<>();
    running.forEach(each -> waits.add(() -> each.awaitStop(asked)));
    // Each is watched at the same time, since a wrapper's child may still have to be signalled.
    ExecutorService watchers = Executors.newCachedThreadPool();
    try {
      for (Future<Event.Drained> stopped : watchers.invokeAll(waits)) {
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
