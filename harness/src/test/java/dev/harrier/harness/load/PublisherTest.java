package dev.harrier.harness.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.input.Source;
import dev.harrier.harness.input.Yaml;
import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.subject.SharedStack;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.topology.QueueSettings;
import dev.harrier.harness.topology.Topology;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedStack.class)
@Timeout(30)
@Tag("integration")
class PublisherTest {
  static final Subject SUBJECT =
      Subject.load(
          Source.of(
              "s.yaml",
              "command: [echo, '${amqp.url}', '${effects.file}']\neffects: {source: file}"),
          Path.of(""));

  private final List<String> answers = new CopyOnWriteArrayList<>();
  private final Recorder recorder =
      new Recorder() {
        @Override
        public void answered(int id, Answer answer) {
          answers.add(id + " " + answer);
        }
      };

  private Publisher publisher(Topology topology) {
    return new Publisher(
        new AmqpIngress(topology, new MessageCodec(SUBJECT, 1), recorder),
        new MessageCodec(SUBJECT, 1),
        recorder);
  }

  private static void publish(Publisher publisher) throws InterruptedException {
    publisher.publish(PublishRequest.healthy(64), 0);
    assertThat(publisher.awaitAnswers(Duration.ofSeconds(10))).isTrue();
  }

  @Test
  void aGeneratorLeavesNothingInTheBufferWhenItWaitsOrEnds(Sandbox sandbox) throws Exception {
    Topology topology = Topology.prepare(sandbox, SUBJECT, QueueSettings.DEFAULT);
    for (String rest : List.of("rate: 1/min, duration: 2min", "rate: 1/s, duration: 1s")) {
      Load load =
          Yaml.read(
              Source.of("load", "{backlog: 3, trickle: 0/s, " + rest + "}"), Load.class, List.of());
      try (Publisher publisher = publisher(topology);
          Generator generator = new Generator(load, publisher, recorder, 1)) {
        generator.start();

        assertThat(
                Poll.until(() -> publisher.confirmed().cardinality() == 4, Duration.ofSeconds(5)))
            .as(rest)
            .isTrue();
      }
    }
  }

  @Test
  void aNewConnectionWaitsOutAnElectionBeforeItPublishes(Sandbox sandbox) throws Exception {
    AtomicInteger leaderlessLooks = new AtomicInteger(3);
    Object electing =
        Proxy.newProxyInstance(
            Sandbox.class.getClassLoader(),
            new Class<?>[] {Sandbox.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("queues") && leaderlessLooks.getAndDecrement() > 0) {
                throw new StackException("no leader");
              }
              return method.invoke(sandbox, arguments);
            });
    Topology topology = Topology.prepare((Sandbox) electing, SUBJECT, QueueSettings.DEFAULT);
    try (Publisher publisher = publisher(topology)) {
      publish(publisher);

      assertThat(leaderlessLooks).hasValue(-1);
      assertThat(answers).containsExactly("0 CONFIRMED");
    }
  }
}
