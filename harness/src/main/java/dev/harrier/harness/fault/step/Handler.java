package dev.harrier.harness.fault.step;

import dev.harrier.harness.subject.Service;
import dev.harrier.harness.subject.Subject;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What one service does for the messages of one way in. Each is traced and tried by itself.
 *
 * @param input the position of the subject's input
 */
record Handler(Subject subject, Service service, int input) {
  /** Those of these services, in the order in which a message meets them. */
  static List<Handler> allOf(Subject subject, List<Service> services) {
    return IntStream.range(0, subject.inputs().size())
        .boxed()
        .flatMap(input -> services.stream().map(service -> new Handler(subject, service, input)))
        .toList();
  }

  /** Whether the load comes to it directly, and not from another service. */
  boolean takesLoad() {
    return subject.http().isPresent()
        ? service.servesHttp()
        : service.workQueues().contains(subject.inputs().get(input).queue());
  }

  /** Empty where the load has only one way in. */
  String queue() {
    return subject.inputs().size() == 1 ? "" : subject.inputs().get(input).queue();
  }

  /** Empty for a subject's only handler. */
  String name() {
    if (subject.services().size() == 1) {
      return queue();
    }
    return queue().isEmpty() ? service.name() : service.name() + " (" + queue() + ")";
  }
}
