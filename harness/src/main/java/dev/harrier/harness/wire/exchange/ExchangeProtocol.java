package dev.harrier.harness.wire.exchange;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.codec.opaque.OpaqueCodec;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.wire.ExchangeTap;
import dev.harrier.harness.wire.Link;
import dev.harrier.harness.wire.Pipe;
import dev.harrier.harness.wire.Protocol;
import dev.harrier.harness.wire.Relay;
import io.netty.buffer.ByteBuf;
import java.util.function.Function;

/**
 * The protocol between one instance and a store or an API.
 *
 * @param server what steps call it, such as {@code redis}
 * @param store whether it keeps what it is sent, so that an effect may follow from that later
 */
public record ExchangeProtocol(
    Relay relay,
    String instance,
    String server,
    boolean store,
    Function<Labels, ExchangeCodec> codec)
    implements Protocol {
  /** Longer than any id, so that one is found however the bytes are split. */
  private static final int OVERLAP = 40;

  /** A link to a server that only takes part in network faults. */
  public static Link link(Relay relay, Endpoint server) {
    Link link = new Link(relay);
    link.listenFor(
        server,
        true,
        new ExchangeProtocol(relay, "client", "server", true, labels -> bursts(relay.tap())));
    return link;
  }

  /** For any protocol that has no codec of its own. */
  public static ExchangeCodec bursts(ExchangeTap tap) {
    return new OpaqueCodec(tap::idsIn);
  }

  @Override
  public Tracker track(Pipe pipe) {
    Tracker exchanges =
        relay
            .tap()
            .labels()
            .<Tracker>map(labels -> new ExchangeTracker(this, pipe, codec.apply(labels)))
            .orElse((fromClient, bytes) -> bytes.readableBytes());
    return new Tracker() {
      private String tail = "";
      private boolean failed;

      @Override
      public int scan(boolean fromClient, ByteBuf bytes) {
        int passing = scanExchanges(fromClient, bytes);
        if (fromClient && store) {
          String text = tail + bytes.toString(bytes.readerIndex(), passing, ISO_8859_1);
          relay.identifier().findAll(text, relay.progress()::stored);
          tail = text.substring(Math.max(0, text.length() - OVERLAP));
        }
        return passing;
      }

      /**
       * A failure of the relay's own must neither break the connection nor be charged to the
       * subject.
       */
      private int scanExchanges(boolean fromClient, ByteBuf bytes) {
        try {
          return failed ? bytes.readableBytes() : exchanges.scan(fromClient, bytes);
        } catch (RuntimeException | LinkageError e) {
          failed = true;
          relay
              .recorder()
              .event(
                  new Event.Doubt(
                      Event.Scope.EVIDENCE, "The relay could not follow " + server + ": " + e));
          return bytes.readableBytes();
        }
      }
    };
  }
}
