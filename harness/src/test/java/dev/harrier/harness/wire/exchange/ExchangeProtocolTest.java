package dev.harrier.harness.wire.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.harness.codec.resp.RespCodec;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.subject.Subjects;
import dev.harrier.harness.wire.Exchange;
import dev.harrier.harness.wire.ExchangeTap;
import dev.harrier.harness.wire.Link;
import dev.harrier.harness.wire.ProtocolContract;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** It has understood a request once it has found the id in it. UUIDs are the longest ids. */
@ParameterizedClass(name = "with steps: {0}")
@ValueSource(booleans = {true, false})
class ExchangeProtocolTest extends ProtocolContract {
  private static final MessageCodec MESSAGES =
      new MessageCodec(Subjects.with("messages: {id: uuid}"), 1);

  private final boolean withSteps;
  private final Set<Integer> named = ConcurrentHashMap.newKeySet();

  ExchangeProtocolTest(boolean withSteps) {
    super(MESSAGES);
    this.withSteps = withSteps;
  }

  @Override
  protected Link open(Endpoint server) {
    if (withSteps) {
      relay.tap().enable(MESSAGES::idOf, name -> name);
      relay
          .tap()
          .add(
              new ExchangeTap.Listener() {
                @Override
                public void request(Exchange exchange) {
                  named.addAll(exchange.ids());
                }
              });
    }
    Link link = new Link(relay);
    link.listenFor(
        server, false, new ExchangeProtocol(relay, "consumer-1", "redis", true, RespCodec::new));
    return link;
  }

  @Override
  protected byte[] request(int number) {
    relay.progress().delivered(number); // Only the id of a delivered message counts.
    return ("RPUSH effects " + MESSAGES.idOf(number) + "\r\n").getBytes(UTF_8);
  }

  @Override
  protected boolean understood(int number) {
    return relay.progress().snapshot().stored().get(number)
        && (!withSteps || named.contains(number));
  }
}
