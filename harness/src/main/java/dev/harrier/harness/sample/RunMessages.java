package dev.harrier.harness.sample;

import dev.harrier.harness.effect.EffectSources;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.message.MessageTemplate;
import dev.harrier.harness.process.TempFolder;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.store.Store;
import dev.harrier.harness.subject.Input;
import dev.harrier.harness.subject.Placeholders;
import dev.harrier.harness.subject.SideLinks;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.Workloads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The messages of one run: as the subject file spells them out, or as its producer shows them.
 *
 * @param subject with the queue and the route that a sample showed
 * @param notes what the reader of the report should know about the sample
 */
public record RunMessages(Subject subject, MessageCodec codec, List<String> notes) {
  /**
   * A producer runs in a sandbox of its own, which is gone before the run's is opened. So nothing
   * that it publishes, declares or stores can reach the subject or count as an effect.
   *
   * @param log takes the producer's output
   * @throws InputException if the producer gives no usable sample
   */
  public static RunMessages of(Subject subject, Stack stack, long seed, Path log)
      throws IOException, InterruptedException {
    List<Sampler.Result> results = new ArrayList<>();
    for (Input input : subject.inputs()) {
      results.add(
          input.messages().sample() == null
              ? new Sampler.Result(input, MessageTemplate.allOf(input.messages()), List.of())
              : sample(subject, input, stack, seed, log));
    }
    return new RunMessages(
        subject.with(results.stream().map(Sampler.Result::input).toList()),
        new MessageCodec(subject, results.stream().map(Sampler.Result::templates).toList(), seed),
        results.stream().flatMap(result -> result.notes().stream()).distinct().toList());
  }

  private static Sampler.Result sample(
      Subject subject, Input input, Stack stack, long seed, Path log)
      throws IOException, InterruptedException {
    Files.createDirectories(log.toAbsolutePath().resolve("..").normalize());
    String[] stores = subject.stores().stream().map(Store::id).toArray(String[]::new);
    try (Sandbox sandbox = stack.openSandbox(stores);
        TempFolder scratch = TempFolder.forContainers("sample");
        EffectSources effects = subject.openEffects(sandbox, scratch.path(), List::of);
        PublishCapture capture = new PublishCapture(sandbox)) {
      subject.definitions().ifPresent(sandbox::importDefinitions);
      Map<String, String> values =
          Placeholders.outsideInstances(
              subject,
              "sample",
              sandbox,
              scratch.path(),
              server ->
                  sandbox.amqpNodes().contains(server) ? capture.address() : server.address());
      values.putAll(effects.placeholders());
      var workloads =
          new Workloads(
              subject.services().get(0),
              values,
              SideLinks.hosts(sandbox, "sample"),
              scratch.path());
      var producer = new Producer(workloads, input, capture, log);
      return new Sampler(input, producer, new Routes(subject, input, sandbox), seed).sample();
    } catch (UnusableSample e) {
      throw new InputException(subject.name() + ": messages.sample: " + e.getMessage(), e);
    }
  }
}
