package dev.harrier.harness.wire.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.codec.http.HttpCodec;
import dev.harrier.harness.codec.resp.RespCodec;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.process.Port;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.subject.Subjects;
import dev.harrier.harness.wire.Exchange;
import dev.harrier.harness.wire.ExchangeTap;
import dev.harrier.harness.wire.Link;
import dev.harrier.harness.wire.Relay;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a fault can do to one exchange, in the whole relay between two plain sockets. */
@Timeout(30)
class HeldExchangesTest {
  private static final MessageCodec MESSAGES =
      new MessageCodec(Subjects.with("messages: {id: text}"), 1);
  private static final String ID = MESSAGES.idOf(0);
  private static final String POST =
      "POST /charge HTTP/1.1\r\nContent-Length: " + ID.length() + "\r\n\r\n" + ID;

  private final Relay relay = new Relay(Recorder.NONE, MESSAGES, null);
  private final List<Exchange> requests = new CopyOnWriteArrayList<>();
  private final Link link = new Link(relay);
  private volatile Consumer<Exchange> onRequest = exchange -> {};
  private volatile Consumer<Exchange> onReply = exchange -> {};
  private Socket client;
  private Socket server;

  private void connect(Function<Labels, ExchangeCodec> codec) throws IOException {
    relay.progress().delivered(0);
    relay.tap().enable(MESSAGES::idOf, name -> name.replace("hunter2", "***"));
    relay
        .tap()
        .add(
            new ExchangeTap.Listener() {
              @Override
              public void request(Exchange exchange) {
                onRequest.accept(exchange);
                requests.add(exchange);
              }

              @Override
              public void reply(Exchange exchange) {
                onReply.accept(exchange);
              }
            });
    try (ServerSocket listener = new ServerSocket()) {
      listener.bind(Port.loopback(0));
      link.listenFor(
          Endpoint.of((InetSocketAddress) listener.getLocalSocketAddress()),
          false,
          new ExchangeProtocol(relay, "consumer-1", "server", true, codec));
      client = new Socket();
      client.connect(link.addresses().get(0));
      server = listener.accept();
    }
  }

  @AfterEach
  void close() throws IOException {
    relay.close();
    client.close();
    server.close();
  }

  @Test
  void theRequestsOfAPipelineArriveUpToTheOneThatIsHeld() throws Exception {
    connect(RespCodec::new);
    onRequest =
        exchange -> {
          if (exchange.signature().label().startsWith("RPUSH")) {
            exchange.hold();
          }
        };
    String first = "SET seen:" + ID + " 1 NX\r\n";
    String rest = "RPUSH effects " + ID + "\r\nDEL lock\r\n";

    send(client, first + rest);
    expect(server, first);
    expectNothing(server);
    relay.run(requests.get(1)::release);

    expect(server, rest);
    assertThat(labels()).containsExactly("SET seen:ID NX", "RPUSH effects", "DEL lock");
    assertThat(requests).extracting(Exchange::ids).containsExactly(Set.of(0), Set.of(0), Set.of());
  }

  @Test
  void noneOfATransactionsHeldRepliesArrivesIfItsConnectionIsReset() throws Exception {
    connect(RespCodec::new);
    onReply = Exchange::hold;
    String transaction = "MULTI\r\nINCR n\r\nEXEC\r\n";

    send(client, transaction);
    expect(server, transaction);
    send(server, "+OK\r\n+QUEUED\r\n*1\r\n:1\r\n");
    expectNothing(client);
    relay.run(requests.get(0)::reset);

    assertThatThrownBy(() -> client.getInputStream().read()).hasMessageContaining("reset");
  }

  @Test
  void aCallThatIsRefusedBeforeItsEffectNeverArrivesWhole() throws Exception {
    connect(HttpCodec::new);
    onRequest = exchange -> exchange.refuse(Exchange.Refusal.BEFORE);

    send(client, POST);

    assertThat(new String(client.getInputStream().readAllBytes(), UTF_8))
        .startsWith("HTTP/1.1 503");
    assertThatThrownBy(() -> server.getInputStream().readNBytes(POST.length()))
        .hasMessageContaining("reset");
  }

  @Test
  void aCallThatIsRefusedAfterItsEffectShowsNothingOfTheRealReply() throws Exception {
    connect(HttpCodec::new);
    onRequest = exchange -> exchange.refuse(Exchange.Refusal.AFTER);

    send(client, POST);
    expect(server, POST);
    send(server, "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n");

    assertThat(new String(client.getInputStream().readAllBytes(), UTF_8))
        .startsWith("HTTP/1.1 503")
        .doesNotContain("200");
  }

  @Test
  void bytesThatTheCodecCannotReadBecomeBurstsThatCanBeHeld() throws Exception {
    connect(HttpCodec::new);
    onRequest = Exchange::hold;
    String hello = "\026\003\001\000\020" + ID + "\r\n";

    send(client, hello);
    await().until(() -> !requests.isEmpty());
    expectNothing(server);
    relay.run(requests.get(0)::release);

    expect(server, hello);
    assertThat(labels()).containsExactly("bytes with ID");
  }

  @Test
  void aSecretInAKeyStaysOutOfTheLabel() throws Exception {
    connect(RespCodec::new);

    send(client, "GET hunter2:" + ID + "\r\n");
    await().until(() -> !requests.isEmpty());

    assertThat(labels().get(0)).endsWith(":ID").doesNotContain("hunter");
  }

  @Test
  void nothingThatFollowsAnAbandonedConnectionsLastRequestArrives() throws Exception {
    connect(RespCodec::new);
    onRequest = exchange -> link.network().abandon(Duration.ofMillis(50));

    send(client, "INCR a\r\nINCR b\r\n");

    assertThat(new String(server.getInputStream().readAllBytes(), UTF_8)).isEqualTo("INCR a\r\n");
  }

  @Test
  void aClientThatShutsItsOutputStillGetsItsReplyEvenIfThatIsHeld() throws Exception {
    connect(HttpCodec::new);
    onReply = Exchange::hold;
    String reply = "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n";

    send(client, POST);
    client.shutdownOutput();
    assertThat(server.getInputStream().readAllBytes()).asString(UTF_8).isEqualTo(POST);
    send(server, reply);
    server.close();
    expectNothing(client);
    await().until(() -> relay.call(requests.get(0)::held));
    relay.run(requests.get(0)::release);

    assertThat(client.getInputStream().readAllBytes()).asString(UTF_8).isEqualTo(reply);
    await().until(() -> link.connections() == 0);
  }

  @Test
  void aServerThatShutsItsOutputStillGetsWhatFollows() throws Exception {
    connect(RespCodec::new);

    server.shutdownOutput();
    assertThat(client.getInputStream().read()).isEqualTo(-1);
    send(client, "INCR a\r\n");
    client.close();

    assertThat(server.getInputStream().readAllBytes()).asString(UTF_8).isEqualTo("INCR a\r\n");
    await().until(() -> link.connections() == 0);
  }

  @Test
  void aHalfCloseWaitsBehindAHeldRequest() throws Exception {
    connect(RespCodec::new);
    onRequest = Exchange::hold;

    send(client, "INCR a\r\n");
    client.shutdownOutput();
    await().until(() -> !requests.isEmpty());
    expectNothing(server);
    relay.run(requests.get(0)::release);

    assertThat(server.getInputStream().readAllBytes()).asString(UTF_8).isEqualTo("INCR a\r\n");
  }

  @Test
  void aServerThatGoesOnSendingLearnsThatItsClientHasGone() throws Exception {
    connect(RespCodec::new);

    client.close();

    assertThatThrownBy(
            () -> {
              while (true) {
                send(server, "+more\r\n");
              }
            })
        .isInstanceOf(IOException.class);
    await().until(() -> link.connections() == 0);
  }

  @Test
  void aBurstThatGetsNoReplyDoesNotHideTheNextMessage() throws Exception {
    connect(labels -> ExchangeProtocol.bursts(relay.tap()));
    relay.progress().delivered(1);

    for (String bytes : List.of("put " + ID, " more of " + ID, "put " + MESSAGES.idOf(1))) {
      send(client, bytes);
      expect(server, bytes);
    }

    assertThat(requests).extracting(Exchange::ids).containsExactly(Set.of(0), Set.of(1));
  }

  private List<String> labels() {
    return requests.stream().map(each -> each.signature().label()).toList();
  }

  private static void send(Socket from, String text) throws IOException {
    from.getOutputStream().write(text.getBytes(UTF_8));
  }

  private static void expect(Socket at, String text) throws IOException {
    assertThat(new String(at.getInputStream().readNBytes(text.length()), UTF_8)).isEqualTo(text);
  }

  private static void expectNothing(Socket at) throws IOException {
    at.setSoTimeout(100);
    assertThatThrownBy(() -> at.getInputStream().read()).hasMessageContaining("timed out");
    at.setSoTimeout(0);
  }
}
