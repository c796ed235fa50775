package dev.harrier.harness.run;

import dev.harrier.harness.instance.Instances;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.scenario.Scenario;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.topology.Topology;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Waits until every instance consumes the work queue, and completes the topology. */
record Readiness(
    Scenario scenario,
    Subject subject,
    Instances instances,
    List<Topology> topologies,
    StackHealth health) {

  private static final Duration HEALTH_INTERVAL = Duration.ofSeconds(2);

  /**
   * Returns why the subject is not ready, if it is not.
   *
   * @throws IOException if the stack fails meanwhile, which the subject is not to be blamed for
   * @throws InputException if it consumes other queues, and its work queue does not exist
   */
  Optional<String> await() throws IOException, InterruptedException {
    Predicate<String> aboutOutput = topologies.get(0).declarer()::guessedOutputExchangeIn;
    Optional<String> problem = awaitSubscribed(aboutOutput);
    if (problem.isPresent() && instances.refusedDeclarations().anyMatch(aboutOutput)) {
      topologies.forEach(each -> each.declarer().leaveOutputExchangeToService());
      instances.restartAll();
      problem = awaitSubscribed(refusal -> false);
    }
    if (problem.isPresent()) {
      if (instances.anyConsumesOtherQueues()) {
        topologies.forEach(Topology::confirm);
      }
      return problem;
    }
    for (Topology topology : topologies) {
      topology.awaitRoutes();
    }
    return awaitAllConsumers();
  }

  private Optional<String> awaitSubscribed(Predicate<String> endsTheWait)
      throws IOException, InterruptedException {
    BooleanSupplier stackFailed = health.watch(HEALTH_INTERVAL);
    Optional<String> problem =
        instances.awaitSubscribed(
            () ->
                stackFailed.getAsBoolean()
                    || instances.refusedDeclarations().anyMatch(endsTheWait));
    if (stackFailed.getAsBoolean()) {
      throw new IOException(StackHealth.UNHEALTHY);
    }
    return problem;
  }

  /** Where a process runs several consumers, its first subscription does not make it ready. */
  private Optional<String> awaitAllConsumers() throws InterruptedException {
    if (scenario.consumers() == scenario.instances()
        || instances.exclusive(subject.services().get(0))
        || Poll.until(
            () -> instances.prefetches().size() >= scenario.consumers(),
            subject.file().startsWithin())) {
      return Optional.empty();
    }
    return Optional.of(
        "Only %d of %d consumers subscribed in time."
            .formatted(instances.prefetches().size(), scenario.consumers()));
  }
}
