package dev.harrier.harness.subject;

import dev.harrier.harness.input.Document;

/** Finds the mistakes of a service that runs as an image. */
record ImageChecks(Subject subject, Document<SubjectFile> document) {
  void run() {}
}
