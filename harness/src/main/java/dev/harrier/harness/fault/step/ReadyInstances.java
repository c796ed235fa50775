package dev.harrier.harness.fault.step;

import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.input.Durations;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.instance.Instances;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.subject.Service;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Replaces each process as soon as it has gone, and does not wait for it: it starts while the
 * others go on with the next case. For one thread.
 */
final class ReadyInstances {
  /** Whether a process recovers its subscription is for other scenarios to judge. */
  private static final Duration RESUBSCRIBES = Duration.ofSeconds(10);

  /**
   * Past this many in one case, the service is in a crash loop, and is restarted at the usual pace.
   */
  private static final int MOST_QUICK_STARTS = 9;

  private final Injection injection;

  /** The count of starts at which each was last seen to be ready. */
  private final Map<Instance, Integer> readyAtStart = new HashMap<>();

  private final Map<Instance, Long> unsubscribedSince = new HashMap<>();

  private int quickStarts;

  ReadyInstances(Injection injection) {
    this.injection = injection;
  }

  /** Waits until so many of each service are ready, or all of them if it has fewer. */
  boolean await(int wanted) throws InterruptedException {
    quickStarts = 0;
    Instances instances = injection.instances();
    List<Service> services = instances.subject().services();
    return Poll.until(
        () -> {
          List<Instance> ready = tend();
          return services.stream()
              .map(instances::of)
              .allMatch(
                  own ->
                      own.stream().filter(ready::contains).count() >= Math.min(wanted, own.size())
                          && own.stream().anyMatch(Instance::takesWork));
        },
        Collections.max(services.stream().map(Service::startsWithin).toList()).plus(RESUBSCRIBES),
        Activity.POLL_INTERVAL);
  }

  /** Does what is due, and returns those that are ready. Call it often. */
  List<Instance> tend() {
    List<Instance> ready = new ArrayList<>();
    try {
      for (Instance instance : injection.instances().all()) {
        if (tend(instance)) {
          ready.add(instance);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt(); // The caller's next wait ends on it.
    }
    return ready;
  }

  private boolean tend(Instance instance) throws InterruptedException {
    if (!instance.running()) {
      if (quickStarts++ < MOST_QUICK_STARTS) {
        instance.awaitGone();
        instance.start();
      }
      unsubscribedSince.remove(instance);
      return false;
    }
    boolean wasReady = readyAtStart.getOrDefault(instance, 0) == instance.starts();
    if (instance.takesWork() || instance.stoodBy()) {
      unsubscribedSince.remove(instance);
      readyAtStart.put(instance, instance.starts());
      return wasReady || instance.awaitSubscribed().isEmpty();
    }
    if (wasReady
        && injection.now() - unsubscribedSince.computeIfAbsent(instance, each -> injection.now())
            > RESUBSCRIBES.toNanos() / 1000) {
      injection.record(
          new Event.StepBound(
              "A process had not subscribed again "
                  + Durations.format(RESUBSCRIBES)
                  + " after its connection ended, and was replaced. connection-reset judges that recovery."));
      instance.awaitGone();
    }
    return false;
  }
}
