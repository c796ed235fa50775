package dev.harrier.harness.wire.opaque;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.subject.Subjects;
import dev.harrier.harness.wire.Link;
import dev.harrier.harness.wire.ProtocolContract;
import java.util.List;

/** It has understood a request once it has found the id in it. UUIDs are the longest ids. */
class OpaqueProtocolTest extends ProtocolContract {
  private static final MessageCodec MESSAGES =
      new MessageCodec(Subjects.with("messages: {id: uuid}"), 1);

  OpaqueProtocolTest() {
    super(MESSAGES);
  }

  @Override
  protected Link open(Endpoint server) {
    return OpaqueProtocol.link(relay, List.of(server));
  }

  @Override
  protected byte[] request(int number) {
    relay.progress().delivered(number); // Only the id of a delivered message counts.
    return ("RPUSH effects " + MESSAGES.idOf(number) + "\r\n").getBytes(UTF_8);
  }

  @Override
  protected boolean understood(int number) {
    return relay.progress().snapshot().stored().get(number);
  }
}
