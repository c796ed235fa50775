package dev.harrier.harness.wire.opaque;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.wire.Link;
import dev.harrier.harness.wire.Pipe;
import dev.harrier.harness.wire.Protocol;
import dev.harrier.harness.wire.Relay;
import io.netty.buffer.ByteBuf;
import java.util.List;

/** Any protocol that the relay does not read. It only looks for the run's ids in what is sent. */
public record OpaqueProtocol(Relay relay) implements Protocol {
  /** Longer than any id, so that one is found however the bytes are split. */
  private static final int OVERLAP = 40;

  /** A link that listens once for each server. */
  public static Link link(Relay relay, List<Endpoint> servers) {
    Link link = new Link(relay, new OpaqueProtocol(relay));
    servers.forEach(server -> link.listenFor(server, true));
    return link;
  }

  @Override
  public Tracker track(int connection, Pipe pipe) {
    return new Tracker() {
      private String tail = "";

      @Override
      public int scan(boolean fromClient, ByteBuf bytes) {
        if (fromClient) {
          String text = tail + bytes.toString(ISO_8859_1);
          relay.identifier().findAll(text, relay.progress()::stored);
          tail = text.substring(Math.max(0, text.length() - OVERLAP));
        }
        return bytes.readableBytes();
      }
    };
  }
}
