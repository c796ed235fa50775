package dev.harrier.harness.wire.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Channel;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.message.Message;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.subject.SharedStack;
import dev.harrier.harness.subject.Subjects;
import dev.harrier.harness.wire.Exchange;
import dev.harrier.harness.wire.ExchangeTap;
import dev.harrier.harness.wire.Relay;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Publishes, settlements and commits as steps, on a real broker. */
@ExtendWith(SharedStack.class)
@Timeout(30)
@Tag("integration")
class AmqpExchangesTest {
  private static final MessageCodec MESSAGES =
      new MessageCodec(Subjects.with("messages: {id: text}"), 1);

  private final Relay relay = new Relay(Recorder.NONE, MESSAGES, null);
  private final List<Exchange> requests = new CopyOnWriteArrayList<>();
  private volatile Consumer<Exchange> onRequest = exchange -> {};
  private volatile Consumer<Exchange> onReply = exchange -> {};
  private Sandbox sandbox;
  private Channel direct;
  private Channel relayed;

  @BeforeEach
  void connect(Stack stack) throws Exception {
    sandbox = stack.openSandbox();
    relay.tap().enable(MESSAGES::idOf, name -> name);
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
    BrokerLink link = BrokerLink.open(relay, "consumer-1", sandbox.amqpNodes());
    direct = sandbox.connectionFactory().newConnection().createChannel();
    direct.confirmSelect();
    direct.queueDeclare("in", true, false, false, Map.of());
    direct.queueDeclare("out", true, false, false, Map.of());
    relayed = sandbox.connectionFactory(link.addresses().get(0)).newConnection().createChannel();
  }

  @AfterEach
  void close() {
    direct.getConnection().abort();
    relay.close();
    sandbox.close();
  }

  @Test
  void aHeldAckCountsOnlyOnceItIsReleased() throws Exception {
    take(0);
    onRequest = Exchange::hold;

    relayed.basicAck(take(1), true);
    await().until(() -> !requests.isEmpty());
    assertThat(relay.progress().completedCount()).isZero();
    relay.run(requests.get(0)::release);

    await().until(() -> relay.progress().completedCount() == 2);
    relayed.close();
    assertThat(direct.messageCount("in")).isZero();
    assertThat(requests)
        .extracting(each -> each.signature().label(), Exchange::ids)
        .containsExactly(tuple("basic.ack", Set.of(0, 1)));
  }

  @Test
  void aHeldAckIsLostWithItsConnection() throws Exception {
    onRequest = Exchange::hold;

    relayed.basicAck(take(0), false);
    await().until(() -> !requests.isEmpty());
    relay.run(requests.get(0)::reset);

    await().until(() -> direct.messageCount("in") == 1);
  }

  @ParameterizedTest
  @CsvSource({"BEFORE, 2", "AFTER, 3"})
  void aRefusedPublishIsNackedAndThoseAroundItAreConfirmed(Exchange.Refusal refusal, int queued)
      throws Exception {
    take(0);
    relayed.confirmSelect();
    onRequest = exchange -> exchange.refuse(requests.size() == 1 ? refusal : Exchange.Refusal.NONE);

    List<Boolean> confirmed = new ArrayList<>();
    for (int size : List.of(0, 300_000, 10)) {
      relayed.basicPublish(
          "", "out", true, null, (" ".repeat(size) + MESSAGES.idOf(0)).getBytes(UTF_8));
      confirmed.add(relayed.waitForConfirms());
    }

    assertThat(confirmed).containsExactly(true, false, true);
    assertThat(direct.messageCount("out")).isEqualTo(queued);
    assertThat(requests.get(0).signature().label()).isEqualTo("basic.publish out");
    assertThat(requests.get(0).ids()).containsExactly(0);
  }

  @Test
  void aPublishWhoseConfirmIsHeldIsInTheQueue() throws Exception {
    relayed.confirmSelect();
    onReply = Exchange::hold;

    relayed.basicPublish("", "out", null, new byte[0]);

    await().until(() -> direct.messageCount("out") == 1);
    assertThatThrownBy(() -> relayed.waitForConfirms(200)).isInstanceOf(TimeoutException.class);
    relay.run(requests.get(0)::release);
    assertThat(relayed.waitForConfirms()).isTrue();
  }

  @Test
  void inATransactionOnlyTheCommitIsAStep() throws Exception {
    relayed.txSelect();

    relayed.basicAck(take(0), false);
    relayed.basicPublish("", "out", null, MESSAGES.idOf(0).getBytes(UTF_8));
    relayed.txCommit();

    assertThat(requests)
        .extracting(Exchange::signature, Exchange::ids)
        .containsExactly(
            tuple(
                new Exchange.Signature(
                    "rabbitmq", "tx.commit", Exchange.Kind.SETTLEMENT, true, false),
                Set.of(0)));
  }

  /** Returns the delivery's tag. */
  private long take(int id) throws Exception {
    Message message = MESSAGES.build(id, MessageKind.OK, 10);
    direct.basicPublish("", "in", message.properties(), message.body());
    direct.waitForConfirmsOrDie();
    return relayed.basicGet("in", false).getEnvelope().getDeliveryTag();
  }
}
