package dev.harrier.harness.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.subject.IngressSpec;
import dev.harrier.harness.subject.SharedStack;
import dev.harrier.harness.subject.Template;
import dev.harrier.harness.wire.Identifier;
import dev.harrier.harness.wire.Relay;
import dev.harrier.harness.wire.amqp.BrokerLink;
import dev.harrier.harness.wire.amqp.ServedRequests;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(SharedStack.class)
@Tag("integration")
class HttpIngressTest extends IngressContract {
  private static final int CLOSES = -1;
  private static final int HANGS = -2;

  private record Arrival(String path, byte[] body) {}

  private final Relay relay =
      new Relay(Recorder.NONE, (properties, body) -> Identifier.UNKNOWN, null);
  private final Queue<Arrival> arrivals = new ConcurrentLinkedQueue<>();
  private volatile int status = 201;
  private Duration timeout = Duration.ofSeconds(10);
  private HttpServer server;
  private ServedRequests instance;

  @BeforeEach
  void serve(Sandbox sandbox) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
    server.createContext("/", this::answer);
    server.start();
    BrokerLink link = BrokerLink.open(relay, "shop-1", sandbox.amqpNodes());
    instance = link.serveAt(server.getAddress());
    link.processStarts();
  }

  @AfterEach
  void stop() {
    relay.close();
    server.stop(0);
  }

  private void answer(HttpExchange request) throws IOException {
    arrivals.add(
        new Arrival(request.getRequestURI().getPath(), request.getRequestBody().readAllBytes()));
    if (status == CLOSES) {
      throw new IOException("the server closes the connection");
    }
    if (status != HANGS) {
      request.sendResponseHeaders(status, -1);
      request.close();
    }
  }

  @Override
  Ingress open() {
    Template url = Template.parse("http://127.0.0.1:${port}/orders/${id}");
    return new HttpIngress(
        new IngressSpec.Http(url, "POST", null, timeout), List.of(instance), relay, MESSAGES);
  }

  /** Requests travel on several connections, so only their ids give their order. */
  @Override
  List<byte[]> arrived() {
    return arrivals.stream()
        .sorted(Comparator.comparing(Arrival::path))
        .map(Arrival::body)
        .toList();
  }

  @Override
  Answer refuse() {
    status = 503;
    return Answer.NACKED;
  }

  @ParameterizedTest
  @ValueSource(ints = {CLOSES, HANGS})
  void aRequestWithNoReplyHasNoAnswerAndIsNotSentAgain(int behaviour) throws Exception {
    status = behaviour;
    timeout = behaviour == HANGS ? Duration.ofMillis(500) : timeout;
    Queue<Answer> answers = new ConcurrentLinkedQueue<>();

    try (Ingress ingress = open()) {
      ingress.reportTo((id, answer) -> answers.add(answer));
      assertThat(ingress.awaitRoom()).isTrue();
      ingress.offer(7, 0, MESSAGES.build(7, MessageKind.OK, 64));
      await().until(() -> !ingress.awaitsAnswers() && !arrivals.isEmpty());
    }

    assertThat(answers).isEmpty();
    assertThat(arrivals).extracting(Arrival::path).containsExactly("/orders/" + MESSAGES.idOf(7));
  }
}
