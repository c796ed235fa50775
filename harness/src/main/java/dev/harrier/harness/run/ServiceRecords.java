package dev.harrier.harness.run;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.instance.Instances;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.subject.Service;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.topology.Topology;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells the ledger what the judge must know of a subject's services. */
final class ServiceRecords {
  private ServiceRecords() {}

  /** Returns the services of which one instance at a time gets a queue's work. */
  static Set<Service> write(Instances instances, Topology topology, Recorder ledger) {
    Subject subject = instances.subject();
    List<String> singleActive =
        topology.workQueues().stream()
            .filter(QueueState::singleActiveConsumer)
            .map(QueueState::name)
            .toList();
    Set<Service> oneActive =
        subject.services().stream()
            .filter(
                service ->
                    instances.exclusive(service)
                        || !Collections.disjoint(service.workQueues(), singleActive))
            .collect(Collectors.toSet());
    if (!oneActive.isEmpty()) {
      ledger.event(new Event.OneActiveConsumer());
    }
    if (subject.hasHops() || subject.workQueues().size() > 1) {
      for (Service service : subject.services()) {
        ledger.event(
            new Event.ServiceListed(
                service.name(),
                instances.of(service).stream().map(Instance::name).toList(),
                service.workQueues(),
                service.servesHttp(),
                oneActive.contains(service)));
      }
    }
    return oneActive;
  }
}
