package dev.harrier.harness.fault;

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
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Does each fault that falls due, records it, and waits for the recovery. Thread-safe. */
public final class FaultInjector implements FaultScheduler.Injector {
  /** The parts of a run that a fault can act on. */
  public record Targets(
      Brokers brokers,
      Instances instances,
      Tools tools,
      Traffic traffic,
      Relay relay,
      EffectView effects) {}

  /**
   * The settings that decide when an instance has recovered.
   *
   * @param work how long a handler is asked to take
   * @param patience how long a recovery is waited for
   * @param oneActive the services whose work queue serves one consumer at a time
   * @param instances how many a service has, unless it says so itself
   */
  public record Terms(Duration work, Duration patience, Set<Service> oneActive, int instances) {}

  private final Targets targets;
  private final Terms terms;
  private final Recorder recorder;
  private final Consumer<String> progress;
  private final AtomicInteger injections = new AtomicInteger();

  /** The instance that each of the scenario's names stands for. */
  private final List<Instance> byPosition;

  private volatile long lastEndMicros;

  public FaultInjector(Targets targets, Terms terms, Recorder recorder, Consumer<String> progress) {
    this.targets = targets;
    this.terms = terms;
    this.recorder = recorder;
    this.progress = progress;
    byPosition = Collections.synchronizedList(new ArrayList<>(targets.instances().all()));
  }

  /** When the time allowed for the last fault's recovery ends. */
  public long recoveryDeadlineMicros() {
    return lastEndMicros + terms.patience().toNanos() / 1000;
  }

  @Override
  public List<Integer> targetsOf(ScheduledFault scheduled) {
    Instances instances = targets.instances();
    List<Integer> positions = new ArrayList<>();
    for (Service service : scheduled.servicesOf(instances.subject(), terms.instances())) {
      List<Instance> own = instances.of(service);
      int first = instances.all().indexOf(own.get(0));
      scheduled.targetsAmong(own.size()).forEach(position -> positions.add(first + position));
    }
    return positions;
  }

  @Override
  public boolean loadOffered() {
    return targets.traffic().generator().offered();
  }

  @Override
  public boolean inject(ScheduledFault scheduled, int position) throws InterruptedException {
    Instance instance = targetOf(scheduled, position);
    ScheduledFault.When when = scheduled.when();
    boolean due =
        when == null
            || instance.broker().awaitFrames(when.frame(), when.count(), scheduled.aimWithin());
    Injection injection =
        new Injection(injections.incrementAndGet(), targets, terms, recorder, progress, scheduled);
    Fault fault = scheduled.fault();
    String target = fault instanceof StackFault shared ? shared.target() : instance.name();
    injection.record(new Event.FaultBegan(injection.number(), fault.kind(), target));
    FaultResult result =
        due
            ? inject(fault, instance, injection)
            : FaultResult.miss("the frames that it waits for did not come");
    lastEndMicros = injection.now();
    injection.record(new Event.FaultEnded(injection.number(), result.hit(), result.evidence()));
    progress.accept(
        fault.kind() + " on " + target + (result.hit() ? ": " : " missed: ") + result.evidence());
    injection.awaitRecovery();
    return result.hit();
  }

  private static FaultResult inject(Fault fault, Instance instance, Injection injection)
      throws InterruptedException {
    if (!(fault instanceof InstanceFault onInstance)) {
      return ((StackFault) fault).inject(injection);
    }
    return instance.running() == onInstance.needsRunningTarget()
        ? onInstance.inject(instance, injection)
        : FaultResult.miss(
            instance.name() + (instance.running() ? " was running" : " was not running"));
  }

  /**
   * Where one consumer is active, a fault meant for work goes to that one. The two instances swap
   * names for the rest of the scenario, so that a later start finds the one that was stopped.
   */
  private Instance targetOf(ScheduledFault scheduled, int position) throws InterruptedException {
    boolean needsWork =
        scheduled.when() != null
            || (scheduled.fault() instanceof InstanceFault fault && fault.aimsAtWork());
    Instances instances = targets.instances();
    Service service = byPosition.get(position).service();
    if (terms.oneActive().contains(service) && needsWork) {
      Poll.until(() -> instances.active(service).isPresent(), scheduled.aimWithin());
      instances
          .active(service)
          .ifPresent(active -> Collections.swap(byPosition, position, byPosition.indexOf(active)));
    }
    return byPosition.get(position);
  }
}
