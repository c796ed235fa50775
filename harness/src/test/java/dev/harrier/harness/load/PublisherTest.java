package dev.harrier.harness.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.input.Source;
import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.message.Messages;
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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedStack.class)
@Timeout(30)
class PublisherTest {
  private static final Subject SUBJECT =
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
    return new Publisher(topology, new Messages(SUBJECT, 1), recorder);
  }

  private static void publish(Publisher publisher) throws InterruptedException {
    publisher.publish(Parcel.healthy(64), 0);
    assertThat(publisher.awaitAnswers(Duration.ofSeconds(10))).isTrue();
  }

  @Test
  void aReturnedMessageIsNotConfirmedThoughTheBrokerAcksIt(Sandbox sandbox) throws Exception {
    Topology topology = Topology.prepare(sandbox, SUBJECT, QueueSettings.DEFAULT);
    try (Publisher publisher = publisher(topology)) {
      publish(publisher);
      sandbox.deleteQueue(topology.queue());
      publish(publisher);

      assertThat(answers).containsExactly("0 CONFIRMED", "1 RETURNED");
      assertThat(publisher.confirmed()).isOne();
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
