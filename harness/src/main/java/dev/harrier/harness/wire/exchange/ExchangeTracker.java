package dev.harrier.harness.wire.exchange;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Request;
import dev.harrier.harness.wire.Exchange;
import dev.harrier.harness.wire.ExchangeTap;
import dev.harrier.harness.wire.Pipe;
import dev.harrier.harness.wire.Protocol;
import io.netty.buffer.ByteBuf;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Offers one connection's requests and replies to the tap. Confined to the relay's thread. */
final class ExchangeTracker implements Protocol.Tracker {
  private static final int MOST_TRANSACTION_IDS = 10_000;

  private final ExchangeProtocol protocol;
  private final ExchangeTap tap;
  private final Pipe pipe;
  private final Map<Request, Exchange> unanswered = new HashMap<>();

  /** The messages that the open transaction has named, in its requests or their replies. */
  private final Set<Integer> transactionIds = new HashSet<>();

  private ExchangeCodec codec;

  // The codec has read the bytes that a fault keeps back, and must not be given them again.
  private int requestBytesKept;
  private int replyBytesKept;

  ExchangeTracker(ExchangeProtocol protocol, Pipe pipe, ExchangeCodec codec) {
    this.protocol = protocol;
    this.tap = protocol.relay().tap();
    this.pipe = pipe;
    this.codec = codec;
  }

  @Override
  public int scan(boolean fromClient, ByteBuf bytes) {
    ByteBuf unread = bytes.slice();
    unread.skipBytes(fromClient ? requestBytesKept : replyBytesKept);
    int kept = 0;
    while (unread.isReadable() && kept == 0 && !pipe.stopped(fromClient)) {
      kept = fromClient ? offerRequest(unread) : offerReply(unread);
    }
    if (fromClient) {
      requestBytesKept = kept;
    } else {
      replyBytesKept = kept;
    }
    return unread.readerIndex() - kept;
  }

  /**
   * Returns how many of the last bytes that were read must be kept back. That is all of a held
   * request that has not passed, since a server may begin on its first part: PostgreSQL takes its
   * snapshot then.
   */
  private int offerRequest(ByteBuf unread) {
    int start = unread.readerIndex();
    Request request =
        read(unread, () -> Optional.ofNullable(codec.readRequest(unread))).orElse(null);
    if (request == null) {
      return 0;
    }
    if (!request.inTransaction()) {
      transactionIds.clear();
    }
    Set<Integer> own = tap.idsIn(request.text());
    Exchange.Signature signature =
        new Exchange.Signature(
            protocol.server(),
            request.label(),
            Exchange.Kind.REQUEST,
            true,
            codec.errorReply().isPresent());
    Exchange exchange =
        new Exchange(protocol.instance(), pipe, signature, own.isEmpty() ? transactionIds : own);
    remember(own);
    unanswered.put(request, exchange);
    tap.request(exchange);
    return keepsBack(exchange, Exchange.Refusal.BEFORE) ? unread.readerIndex() - start : 0;
  }

  /**
   * The same for a reply. A client that has had the first part of a transaction's replies may not
   * resend it, and one that has had none may.
   */
  private int offerReply(ByteBuf unread) {
    int start = unread.readerIndex();
    List<Request> answered = read(unread, () -> codec.readReply(unread));
    int length = Math.min(unread.readerIndex() - start, Request.MOST_TEXT);
    remember(tap.idsIn(unread.toString(start, length, ISO_8859_1)));
    boolean kept = false;
    for (Request request : answered) {
      Exchange exchange = unanswered.remove(request);
      if (exchange != null) {
        tap.reply(exchange);
        kept |= keepsBack(exchange, Exchange.Refusal.AFTER);
      }
    }
    return kept ? unread.readerIndex() - start : 0;
  }

  private boolean keepsBack(Exchange exchange, Exchange.Refusal due) {
    if (exchange.refusal() == due) {
      exchange.hold();
      pipe.answerAndClose(codec.errorReply().orElseThrow());
    }
    return exchange.held();
  }

  private void remember(Set<Integer> ids) {
    if (transactionIds.size() < MOST_TRANSACTION_IDS) {
      transactionIds.addAll(ids);
    }
  }

  /**
   * From the first bytes that the codec cannot read, such as TLS, the connection has only bursts.
   */
  private <T> T read(ByteBuf unread, Supplier<T> reader) {
    int start = unread.readerIndex();
    try {
      return reader.get();
    } catch (RuntimeException unreadable) {
      codec = ExchangeProtocol.bursts(tap);
      unanswered.clear();
      unread.readerIndex(start);
      return reader.get();
    }
  }
}
