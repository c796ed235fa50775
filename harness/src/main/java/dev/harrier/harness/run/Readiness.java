package dev.harrier.harness.run;

import dev.harrier.harness.instance.Instances;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.scenario.Scenario;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.topology.Topology;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Waits until every instance consumes the work queue, and completes the topology. */
record Readiness(
    Scenario scenario, Subject subject, Instances instances, List<Topology> topologies) {

  /**
   * Returns why the subject is not ready, if it is not.
   *
   * @throws InputException if it consumes other queues, and its work queue does not exist
   */
  Optional<String> await() throws InterruptedException {
    Predicate<String> aboutOutput = topologies.get(0).declarer()::guessedOutputExchangeIn;
    Optional<String> problem = instances.awaitSubscribed(aboutOutput);
    if (problem.isPresent() && instances.refusedDeclarations().anyMatch(aboutOutput)) {
      topologies.forEach(each -> each.declarer().leaveOutputExchangeToService());
      instances.restartAll();
      problem = instances.awaitSubscribed(refusal -> false);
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
