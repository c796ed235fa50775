package dev.harrier.harness.load;

import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.wire.MessageProgress;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * A run's messages: what sends them, and how far they have got.
 *
 * @param publishers one for each broker, all drawing on the same ids; the generator uses the first
 * @param queues the names of the subject's inputs
 */
public record Traffic(
    Generator generator, List<Publisher> publishers, List<String> queues, MessageProgress progress)
    implements AutoCloseable {
  public static Traffic of(
      Load load,
      List<Ingress> ingresses,
      List<String> queues,
      MessageCodec messages,
      MessageProgress progress,
      Recorder recorder,
      long seed) {
    Publisher first = new Publisher(ingresses.get(0), messages, recorder);
    return new Traffic(
        new Generator(load, first, recorder, seed),
        Stream.concat(Stream.of(first), ingresses.stream().skip(1).map(first::alongside)).toList(),
        queues,
        progress);
  }

  public Publisher publisher() {
    return publishers.get(0);
  }

  /** The work queue that a message was sent to. */
  public String queueOf(int id) {
    return queues.get(publisher().inputOf(id));
  }

  /** The confirmed messages that no instance has acknowledged or rejected. */
  public BitSet unfinished() {
    BitSet unfinished = publisher().confirmed();
    unfinished.andNot(progress.snapshot().completed());
    return unfinished;
  }

  @Override
  public void close() {
    generator.close();
    publishers.forEach(Publisher::close);
  }
}
