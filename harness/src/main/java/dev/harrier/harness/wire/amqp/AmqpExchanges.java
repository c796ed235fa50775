package dev.harrier.harness.wire.amqp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.codec.Request;
import dev.harrier.harness.wire.Exchange;
import dev.harrier.harness.wire.ExchangeTap;
import dev.harrier.harness.wire.Identifier;
import dev.harrier.harness.wire.Pipe;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Offers one connection's publishes, settlements and commits to the tap, each just before the last
 * byte of its last frame. Confined to the relay's thread.
 */
final class AmqpExchanges {
  private static final String SERVER = "rabbitmq";

  /** What one channel is sending, and the answers that it awaits. */
  private static final class Outgoing {
    private final NavigableMap<Long, Exchange> unconfirmed = new TreeMap<>();
    private final Set<Integer> uncommittedIds = new HashSet<>();
    private final StringBuilder text = new StringBuilder();
    private boolean confirms;
    private long sequence;
    private @Nullable String label;
    private long missingBytes;
    private @Nullable Exchange commit;
  }

  private final String instance;
  private final Pipe pipe;
  private final ExchangeTap tap;
  private final Labels labels;
  private final AmqpConnectionTracker state;
  private final Map<Integer, Outgoing> channels = new HashMap<>();
  private final PublishDiverter diverter = new PublishDiverter();
  private final NackFilter nacks = new NackFilter();
  private long publishes;

  AmqpExchanges(
      String instance, Pipe pipe, ExchangeTap tap, Labels labels, AmqpConnectionTracker state) {
    this.instance = instance;
    this.pipe = pipe;
    this.tap = tap;
    this.labels = labels;
    this.state = state;
    pipe.filterToServer(diverter);
    pipe.filterToClient(nacks);
  }

  /** Takes a frame before the connection's state does, and tells whether a fault holds it. */
  boolean holdsFromClient(int type, int number, ByteBuffer payload, int size) {
    Outgoing channel = channels.computeIfAbsent(number, unused -> new Outgoing());
    if (type != FrameReader.METHOD) {
      return channel.label != null && content(number, channel, type, payload, size);
    }
    int method = payload.getInt();
    switch (method) {
      case Method.PUBLISH -> beginPublish(channel, payload);
      case Method.CONFIRM_SELECT -> channel.confirms = true;
      case Method.TX_ROLLBACK -> channel.uncommittedIds.clear();
      case Method.CHANNEL_CLOSE_OK -> channels.remove(number);
      case Method.TX_COMMIT -> {
        return commit(state.channel(number), channel);
      }
      case Method.ACK, Method.NACK, Method.REJECT -> {
        return settle(state.channel(number), method, payload);
      }
      default -> {}
    }
    return false;
  }

  /** The same for a frame of the broker's. */
  boolean holdsFromBroker(int type, int number, ByteBuffer payload) {
    Outgoing channel = channels.get(number);
    if (type != FrameReader.METHOD || channel == null) {
      return false;
    }
    List<Exchange> answered = new ArrayList<>();
    int method = payload.getInt();
    if (method == Method.ACK || method == Method.NACK) {
      long tag = payload.getLong();
      Map<Long, Exchange> confirmed =
          channel.unconfirmed.subMap((payload.get() & 1) != 0 ? 0 : tag, true, tag, true);
      answered.addAll(confirmed.values());
      confirmed.clear();
    } else if (method == Method.TX_COMMIT_OK && channel.commit != null) {
      answered.add(channel.commit);
      channel.commit = null;
    } else if (method == Method.CHANNEL_CLOSE_OK) {
      channels.remove(number);
    }
    answered.forEach(tap::reply);
    return answered.stream().anyMatch(Exchange::held);
  }

  private void beginPublish(Outgoing channel, ByteBuffer arguments) {
    arguments.getShort();
    String exchange = Method.shortText(arguments);
    String routingKey = Method.shortText(arguments);
    channel.label =
        "basic.publish "
            + (exchange.isEmpty() ? "" : labels.mask(exchange) + "/")
            + labels.mask(routingKey);
    channel.text.setLength(0);
    channel.text.append(routingKey).append(' ');
  }

  private boolean content(int number, Outgoing channel, int type, ByteBuffer payload, int size) {
    channel.missingBytes =
        type == FrameReader.CONTENT_HEADER
            ? payload.getLong(Integer.BYTES)
            : channel.missingBytes - size;
    if (channel.text.length() < Request.MOST_TEXT) {
      channel.text.append(ISO_8859_1.decode(payload)).append(type == FrameReader.BODY ? "" : " ");
    }
    if (channel.missingBytes > 0) {
      return false;
    }
    String label = requireNonNull(channel.label);
    channel.label = null;
    publishes++;
    Set<Integer> ids = tap.idsIn(channel.text);
    if (state.channel(number).transactional) {
      channel.uncommittedIds.addAll(ids);
      return false;
    }
    Exchange publish = offer(label, Exchange.Kind.PUBLISH, channel.confirms, channel.confirms, ids);
    if (channel.confirms) {
      channel.unconfirmed.put(++channel.sequence, publish);
    }
    if (publish.refusal() != Exchange.Refusal.NONE) {
      nacks.nack(number, channel.sequence);
    }
    if (publish.refusal() == Exchange.Refusal.BEFORE) {
      diverter.divert(publishes);
    }
    return publish.held();
  }

  private boolean settle(ChannelState channel, int method, ByteBuffer arguments) {
    long tag = arguments.getLong();
    boolean multiple = method != Method.REJECT && (arguments.get() & 1) != 0;
    Set<Integer> ids = idsOf(channel.coveredBy(tag, multiple).values().stream());
    String label =
        method == Method.ACK ? "basic.ack" : method == Method.NACK ? "basic.nack" : "basic.reject";
    return !channel.transactional
        && !ids.isEmpty()
        && offer(label, Exchange.Kind.SETTLEMENT, false, false, ids).held();
  }

  /** In a transaction nothing takes effect before the commit, so that is the only step. */
  private boolean commit(ChannelState state, Outgoing channel) {
    Set<Integer> ids =
        idsOf(state.uncommitted.values().stream().map(ChannelState.Uncommitted::delivery));
    Exchange.Kind kind = ids.isEmpty() ? Exchange.Kind.PUBLISH : Exchange.Kind.SETTLEMENT;
    ids.addAll(channel.uncommittedIds);
    channel.uncommittedIds.clear();
    channel.commit = offer("tx.commit", kind, true, false, ids);
    return channel.commit.held();
  }

  private static Set<Integer> idsOf(Stream<ChannelState.Delivery> deliveries) {
    return deliveries
        .map(ChannelState.Delivery::id)
        .filter(id -> id != Identifier.UNKNOWN)
        .collect(Collectors.toCollection(HashSet::new));
  }

  private Exchange offer(
      String label, Exchange.Kind kind, boolean replies, boolean refusable, Set<Integer> ids) {
    Exchange exchange =
        new Exchange(
            instance, pipe, new Exchange.Signature(SERVER, label, kind, replies, refusable), ids);
    tap.request(exchange);
    return exchange;
  }
}
