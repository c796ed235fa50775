package dev.harrier.harness.load;

import com.rabbitmq.client.GetResponse;
import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.subject.SharedStack;
import dev.harrier.harness.topology.QueueSettings;
import dev.harrier.harness.topology.Topology;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedStack.class)
@Tag("integration")
class AmqpIngressTest extends IngressContract {
  private Topology topology;

  @BeforeEach
  void declare(Sandbox sandbox) {
    topology = Topology.prepare(sandbox, PublisherTest.SUBJECT, QueueSettings.DEFAULT);
  }

  @Override
  Ingress open() {
    return new AmqpIngress(topology, MESSAGES, Recorder.NONE);
  }

  @Override
  List<byte[]> arrived() throws IOException {
    List<byte[]> bodies = new ArrayList<>();
    try (DirectConnection reader = DirectConnection.open(topology.sandbox(), "test")) {
      for (GetResponse next; (next = reader.channel().basicGet(topology.queue(), true)) != null; ) {
        bodies.add(next.getBody());
      }
    }
    return bodies;
  }

  /** The broker acks a message that it has returned, which must not count as a confirm. */
  @Override
  Answer refuse() {
    topology.sandbox().deleteQueue(topology.queue());
    return Answer.RETURNED;
  }
}
