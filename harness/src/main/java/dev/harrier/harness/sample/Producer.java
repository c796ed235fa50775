package dev.harrier.harness.sample;

import static java.util.Objects.requireNonNull;

import dev.harrier.harness.input.Durations;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.process.Workload;
import dev.harrier.harness.subject.Input;
import dev.harrier.harness.subject.Service;
import dev.harrier.harness.subject.Template;
import dev.harrier.harness.subject.Workloads;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The team's own producer, as a command in the subject's folder and environment.
 *
 * @param workloads those whose broker addresses lead to the capture
 */
record Producer(Workloads workloads, Input input, PublishCapture capture, Path log) {
  private static final int TAIL_LINES = 15;

  /** Runs it once, and returns the messages that carry the id. There is at least one. */
  List<Sample> publish(String id, MessageKind kind) throws InterruptedException, UnusableSample {
    Service service = workloads.service();
    List<Template> command = requireNonNull(input.messages().sample());
    Workload producer = workloads.with(Map.of("id", id, "kind", kind.text())).beside(command);
    capture.expect(id);
    try (Workload.Execution child = producer.start(log, List.of())) {
      boolean ended = child.awaitExit(service.startsWithin());
      if (!ended) {
        capture.requireReadable();
        throw failed(
            child,
            "did not end within %s (starts-within). It must publish one message and exit"
                .formatted(Durations.format(service.startsWithin())));
      }
      List<Sample> all = capture.awaitSamples();
      if (child.exitCode().orElseThrow() != 0) {
        throw failed(child, "exited with code " + child.exitCode().orElseThrow());
      }
      if (all.isEmpty()) {
        throw failed(
            child,
            "published nothing to Harrier's broker. It must take the broker's address from env, and"
                + " close its connection before it exits");
      }
      List<Sample> withId = all.stream().filter(Sample::carriesId).toList();
      if (withId.isEmpty()) {
        throw new UnusableSample(
            ("the id %s cannot be found in the body, headers or properties of what the producer"
                    + " published to %s. It must be there as the text that was given: not"
                    + " compressed, encoded or a binary number.")
                .formatted(id, all.get(0).route()));
      }
      return withId;
    } catch (IOException e) {
      throw new UnusableSample("the producer cannot be started: " + e.getMessage() + ".");
    }
  }

  private static UnusableSample failed(Workload.Execution child, String problem) {
    String tail = child.tail(TAIL_LINES).stripTrailing();
    return new UnusableSample(
        "the producer " + problem + "." + (tail.isEmpty() ? "" : "\nIts log ends:\n" + tail));
  }
}
