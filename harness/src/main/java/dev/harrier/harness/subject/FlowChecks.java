package dev.harrier.harness.subject;

import dev.harrier.harness.input.Document;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.ledger.MessageKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds a load that could not enter, and a service or a queue that it would never reach. */
record FlowChecks(Subject subject, Document<SubjectFile> document) {
  void run() {
    Set<String> names = new HashSet<>();
    Map<String, String> consumers = new HashMap<>();
    for (Service service : subject.services()) {
      if (!names.add(Names.kebab(service.name()).toLowerCase(Locale.ROOT))) {
        document.reject(service.path() + "name", Names.quote(service.name()) + " is listed twice.");
      }
      for (String queue : service.workQueues()) {
        String other = consumers.put(queue, service.name());
        if (other != null && !service.path().isEmpty()) {
          document.reject(
              service.path() + "queues", other + " consumes " + Names.quote(queue) + " already.");
        }
      }
    }
    subject.http().ifPresentOrElse(this::http, this::published);
  }

  private void published() {
    for (Input input : subject.inputs()) {
      if (!subject.workQueues().contains(input.queue())) {
        document.reject(
            "services",
            "the load goes to "
                + Names.quote(input.queue())
                + ", and no service lists that under queues.");
      }
    }
  }

  private void http(IngressSpec.Http http) {
    SubjectChecks.known(document, "ingress.http.url", http.url(), List.of("port", "id"));
    MessageSpec messages = subject.inputs().get(0).messages();
    if (!subject.file().queues().isEmpty() || messages.sample() != null) {
      document.reject(
          "ingress",
          "the load enters as requests, so queues and messages.sample do not apply. Give the request's body as messages.body.");
    } else if (!http.url().uses("id")
        && !messages.body().uses("id")
        && messages.headersOf(MessageKind.OK).values().stream()
            .noneMatch(value -> value instanceof Template text && text.uses("id"))) {
      document.reject("messages", "a request must carry ${id} in its URL, its body or a header.");
    }
    Optional<Service> server = subject.services().stream().filter(Service::servesHttp).findAny();
    if (server.isEmpty()) {
      document.reject(
          "ingress.http.service",
          Names.unknown(
              "service",
              String.valueOf(http.service()),
              subject.services().stream().map(Service::name).toList()));
    } else if (server.get().slots().noneMatch(slot -> slot.name().equals("port"))) {
      document.reject(
          "ingress.http.url",
          "the service is never told which port to listen on. Pass ${port} in env or command.");
    }
  }
}
