package dev.harrier.harness.subject;

import dev.harrier.harness.input.Document;
import dev.harrier.harness.stack.store.Store;
import java.util.List;
import java.util.stream.Stream;

/** Finds the mistakes in how a subject reaches its servers. */
record ConnectionChecks(Subject subject, Document<SubjectFile> document) {
  void run() {
    // A service left to its own defaults would connect to a real broker.
    if (Stream.of("amqp.url", "amqp.urls", "amqp.addresses", "amqp.port")
        .noneMatch(subject::uses)) {
      document.reject(
          "command",
          "the service is never told where the broker is. Pass ${amqp.url}, or ${amqp.port} and the other parts, in env or command.");
    }
  }

  /** The placeholders that this subject's own keys add to those that any subject may use. */
  static List<String> placeholders(SubjectFile file) {
    return List.of();
  }

  /** Whether the subject is told where a store is. */
  static boolean reaches(Subject subject, Store store) {
    return Placeholders.of(store).stream().anyMatch(subject::uses);
  }
}
