package dev.harrier.benchmarks.harness;

import dev.harrier.harness.check.Judge;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.input.Yaml;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Ledger;
import dev.harrier.harness.ledger.LedgerWriter;
import dev.harrier.harness.load.AmqpIngress;
import dev.harrier.harness.load.Generator;
import dev.harrier.harness.load.Load;
import dev.harrier.harness.load.Publisher;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.process.TempFolder;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.topology.QueueSettings;
import dev.harrier.harness.topology.Topology;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** One round's queue and ledger, as a run has them. Closing it removes both. */
final class Trial implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofMinutes(2);
  static final int BODY_BYTES = 256;
  private static final Subject SUBJECT = Records.subject("{source: file}", "effects.file");

  final Topology topology;
  final MessageCodec messages = new MessageCodec(SUBJECT, 1);
  final LedgerWriter ledger;
  final Publisher publisher;
  private final TempFolder folder = TempFolder.create("benchmark");

  Trial(Sandbox sandbox, QueueSettings queue) throws IOException {
    topology = Topology.prepare(sandbox, SUBJECT, queue);
    ledger = LedgerWriter.create(folder.path(), Records.header());
    publisher = new Publisher(new AmqpIngress(topology, messages, ledger), messages, ledger);
    publisher.connect();
  }

  static Load load(String yaml) {
    return Yaml.read(
        Source.of("load", yaml), Load.class, List.of("trickle=0/s", "size=" + BODY_BYTES + "B"));
  }

  /** So many messages, as fast as the broker confirms them. */
  static Load burst(int count) {
    return load("{rate: 0/s, duration: 1ms, backlog: " + count + "}");
  }

  /** Returns once the whole load has its answers. */
  void offer(Load load) throws InterruptedException {
    ledger.event(new Event.LoadStarted());
    try (Generator generator = new Generator(load, publisher, ledger, 1)) {
      generator.start();
      Records.require(
          generator.awaitStop(PATIENCE) && publisher.awaitAnswers(PATIENCE),
          "the broker did not take the load");
    }
  }

  /** Judges the ledger as a run does, and throws unless so many were applied and all is well. */
  void requirePass(int count) throws IOException {
    Records.end(ledger);
    Summary summary =
        new Judge(Ledger.open(folder.path()), messages::idOf)
            .judge(log -> Optional.empty())
            .summary();
    Records.require(
        summary.verdict() == Verdict.PASS && summary.messages().applied() == count,
        summary.reason());
  }

  @Override
  public void close() throws IOException {
    try (folder;
        ledger;
        publisher) {
      topology.sandbox().deleteQueue(topology.queue());
    }
  }
}
