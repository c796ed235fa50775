package dev.harrier.harness.fault;

import dev.harrier.harness.input.Names;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.instance.Instances;
import dev.harrier.harness.instance.Tools;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.load.Traffic;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.subject.Service;
import dev.harrier.harness.topology.Brokers;
import dev.harrier.harness.wire.Relay;
import dev.harrier.harness.wire.amqp.AmqpProtocol;
import dev.harrier.harness.wire.amqp.InFlightSnapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One injection of a fault: what it can act on, how it reports, and who has yet to recover. */
public final class Injection {
  /** An instance that must resume. Its recovery time counts from {@code sinceMicros}. */
  private record Awaited(Instance instance, long deliveredAfterMicros, long sinceMicros) {}

  private final int number;
  private final FaultInjector.Targets targets;
  private final FaultInjector.Terms terms;
  private final Recorder recorder;
  private final Consumer<String> progress;
  private final Duration aimWithin;
  private final @Nullable String service;
  private final List<Awaited> awaited = new ArrayList<>();

  Injection(
      int number,
      FaultInjector.Targets targets,
      FaultInjector.Terms terms,
      Recorder recorder,
      Consumer<String> progress,
      ScheduledFault scheduled) {
    this.progress = progress;
    this.number = number;
    this.targets = targets;
    this.terms = terms;
    this.recorder = recorder;
    this.aimWithin = scheduled.aimWithin();
    this.service = scheduled.service();
  }

  public int number() {
    return number;
  }

  public Brokers brokers() {
    return targets.brokers();
  }

  public Instances instances() {
    return targets.instances();
  }

  /** The service that the scenario names for this fault, or else all. */
  public List<Service> services() {
    return instances().subject().services().stream()
        .filter(each -> service == null || Names.same(service, each.name()))
        .toList();
  }

  /** Whether a service's effect passes over no connection. A pipeline's is its last service's. */
  public boolean effectOffTheWire(Service of) {
    return effects().offTheWire() && instances().subject().endsWith(of);
  }

  public Tools tools() {
    return targets.tools();
  }

  public Traffic traffic() {
    return targets.traffic();
  }

  public Relay relay() {
    return targets.relay();
  }

  public EffectView effects() {
    return targets.effects();
  }

  /** Tells the person who watches how a long fault is going. */
  public void report(String line) {
    progress.accept(line);
  }

  public FaultInjector.Terms terms() {
    return terms;
  }

  /** Waits until some instance completes a newly delivered message, and tells whether one did. */
  public boolean awaitTraffic() throws InterruptedException {
    long since = now();
    return Poll.until(() -> instances().completedSince(since), aimWithin);
  }

  /** A fault that is aimed at no frame has landed, at that moment. */
  public void landed(long atMicros) {
    record(new Event.FaultLanded(number, atMicros));
  }

  /** How long to wait for the frame that the fault aims at. */
  public Duration aimWithin() {
    return aimWithin;
  }

  public long now() {
    return recorder.nowMicros();
  }

  public void record(Event event) {
    recorder.event(event);
  }

  /** The fault has landed, and the clock runs on the messages that the target held. */
  public void landed(InFlightSnapshot inFlight) {
    landed(inFlight.atMicros());
    record(new Event.Held(number, inFlight.held(), inFlight.atMicros()));
  }

  /** The instance must now complete a newly delivered message; its clock started at that moment. */
  public void expectResume(Instance instance, long sinceMicros) {
    record(new Event.Interrupted(number, instance.name(), sinceMicros));
    awaited.add(new Awaited(instance, now(), sinceMicros));
  }

  public void expectAllToResume(long sinceMicros) {
    instances().all().stream()
        .filter(Instance::running)
        .forEach(instance -> expectResume(instance, sinceMicros));
  }

  /** Starts another process in place of one that has gone, and waits until it subscribes. */
  public void replace(Instance instance, long sinceMicros) throws InterruptedException {
    instance.awaitGone();
    expectResume(instance, sinceMicros);
    instance.start();
    instance.awaitSubscribed().ifPresent(why -> record(new Event.Doubt(Event.Scope.COVERAGE, why)));
  }

  /** A standby gets no work. It has resumed once it is back and the queue is being served. */
  private boolean resumed(Awaited each) {
    Instance instance = each.instance();
    long since = each.deliveredAfterMicros();
    AmqpProtocol seen = instance.broker().seen();
    if (seen.completedSince(since)) {
      Service own = instance.service();
      return own.workQueues().size() + (own.servesHttp() ? 1 : 0) < 2
          || instance.takesWork()
          || seen.stoodBySince(since);
    }
    return terms.oneActive().contains(instance.service())
        && instances().of(instance.service()).stream()
            .anyMatch(other -> other.broker().seen().completedSince(since))
        && (instance.takesWork() || seen.stoodBySince(since));
  }

  /** Waits until each interrupted instance has resumed, or its time for that has run out. */
  void awaitRecovery() throws InterruptedException {
    for (Awaited each : awaited) {
      Poll.until(
          () -> resumed(each), terms.patience().minusNanos((now() - each.sinceMicros()) * 1000));
    }
  }
}
