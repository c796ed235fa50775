package dev.harrier.harness.wire.amqp;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.stack.ToxicProxy.Direction;
import dev.harrier.harness.wire.Identifier;
import dev.harrier.harness.wire.amqp.ChannelState.Delivery;
import dev.harrier.harness.wire.amqp.ChannelState.Subscription;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows one AMQP connection and records what it means. Confined to the relay's thread. */
final class AmqpConnectionTracker {
  /** Stands for {@code basic.get}. No consumer has an empty tag. */
  private static final String POLLING = "";

  // The flags of basic.consume.
  private static final int NO_ACK = 2;
  private static final int EXCLUSIVE = 4;
  private static final int NO_WAIT = 8;

  private final int connection;
  private final Recorder recorder;
  private final AmqpProtocol protocol;
  private final Identifier identifier;
  private final Map<Integer, ChannelState> channels = new HashMap<>();
  private final RiskyUsage usage;
  private final DeliveryTracker deliveries;
  private @Nullable String closeReason;

  AmqpConnectionTracker(
      int connection, Recorder recorder, Identifier identifier, AmqpProtocol protocol) {
    this.connection = connection;
    this.recorder = recorder;
    this.protocol = protocol;
    this.identifier = identifier;
    this.usage = new RiskyUsage(connection, recorder);
    this.deliveries = new DeliveryTracker(connection, recorder, identifier, protocol, usage);
  }

  /** Takes a frame on its way to the broker, and tells whether it may pass. */
  boolean fromClient(int type, int number, ByteBuffer payload, int size) {
    ChannelState channel = channel(number);
    if (type != FrameReader.METHOD) {
      publishContent(channel, type, payload, size);
      return true;
    }
    int method = payload.getInt();
    channel.inPublish = method == Method.PUBLISH;
    switch (method) {
      case Method.ACK, Method.NACK, Method.REJECT -> {
        return deliveries.settle(channel, method, payload.getLong(), payload.get());
      }
      case Method.TX_COMMIT -> {
        return deliveries.commit(channel);
      }
      case Method.TX_ROLLBACK -> channel.rollBack();
      case Method.QUEUE_DECLARE -> channel.lastDeclaredQueue = queueName(payload);
      case Method.TUNE_OK -> recorder.event(new Event.Tuned(connection, payload.getChar(10)));
      case Method.QOS -> channel.qos(payload.getChar(8), (payload.get(10) & 1) != 0);
      case Method.CONSUME -> consume(channel, payload);
      case Method.GET -> channel.lastPoll = poll(channel, payload);
      case Method.CANCEL -> {
        if (unsubscribe(channel, Method.shortText(payload), "cancelled by the client")) {
          protocol.passed(Frame.CANCEL);
        }
      }
      case Method.PUBLISH -> {
        channel.outgoing =
            usage.publishing(channel.confirming) ? new MessageContent(identifier) : null;
        protocol.passed(Frame.PUBLISH);
      }
      case Method.CONFIRM_SELECT -> channel.confirming = true;
      case Method.TX_SELECT -> {
        channel.confirming = true;
        channel.transactional = true;
      }
      case Method.RECOVER -> channel.outstanding.clear();
      case Method.CHANNEL_CLOSE -> closeByClient(channel);
      case Method.CHANNEL_CLOSE_OK -> channels.remove(number);
      case Method.CONNECTION_CLOSE -> {
        closeReason = "closed by the client";
        channels.values().forEach(this::closeByClient);
      }
      default -> {}
    }
    return true;
  }

  void fromBroker(int type, int number, ByteBuffer payload, int size) {
    ChannelState channel = channel(number);
    if (type == FrameReader.CONTENT_HEADER || type == FrameReader.BODY) {
      deliveries.content(channel, type, payload, size);
    } else if (type == FrameReader.METHOD) {
      switch (payload.getInt()) {
        case Method.DELIVER -> deliveries.announce(channel, Method.shortText(payload), payload);
        case Method.GET_OK -> {
          pollAnswered(channel);
          deliveries.announce(channel, POLLING, payload);
        }
        case Method.GET_EMPTY -> pollAnswered(channel);
        case Method.CONSUME_OK -> {
          Subscription accepted = channel.requested.poll();
          if (accepted != null) {
            subscribe(channel, Method.shortText(payload), accepted);
          }
        }
        case Method.CANCEL ->
            unsubscribe(channel, Method.shortText(payload), "cancelled by the broker");
        case Method.CHANNEL_CLOSE -> closeByBroker(channel, replyText(payload));
        case Method.CHANNEL_CLOSE_OK -> channels.remove(number);
        case Method.CONNECTION_CLOSE -> {
          String reason = "closed by the broker: " + replyText(payload);
          closeReason = reason;
          channels.values().forEach(each -> close(each, reason));
        }
        default -> {}
      }
    }
  }

  ChannelState channel(int number) {
    return channels.computeIfAbsent(number, unused -> new ChannelState());
  }

  /** The connection has been dropped silently. */
  void cutOff(Direction direction) {
    if (direction != Direction.DOWN) {
      deliveries.swallowSettlements();
    }
    recorder.event(new Event.CutOff(connection));
  }

  void ended(String why) {
    channels.clear();
    recorder.event(new Event.Disconnected(connection, closeReason == null ? why : closeReason));
  }

  boolean subscribed() {
    return channels.values().stream().anyMatch(channel -> !channel.subscriptions.isEmpty());
  }

  boolean published() {
    return usage.published();
  }

  /** By their numbers. */
  Map<Integer, ChannelState> subscribedChannels() {
    Map<Integer, ChannelState> subscribed = new HashMap<>(channels);
    subscribed.values().removeIf(channel -> channel.subscriptions.isEmpty());
    return subscribed;
  }

  Stream<Subscription> subscriptions() {
    return channels.values().stream().flatMap(channel -> channel.subscriptions.values().stream());
  }

  Stream<Delivery> outstanding() {
    return channels.values().stream().flatMap(ChannelState::heldWork);
  }

  /** When a subscription that still exists was last given work. */
  long lastWorkMicros() {
    return subscribedChannels().values().stream()
        .mapToLong(channel -> channel.lastWorkMicros)
        .reduce(Long.MIN_VALUE, Math::max);
  }

  private static String replyText(ByteBuffer close) {
    return (int) close.getChar() + " " + Method.shortText(close);
  }

  private static String queueName(ByteBuffer arguments) {
    arguments.getShort();
    return Method.shortText(arguments);
  }

  private void publishContent(ChannelState channel, int type, ByteBuffer payload, int size) {
    MessageContent content = channel.outgoing;
    if (content != null && content.add(type, payload, size)) {
      channel.outgoing = null;
      if (content.identify() != Identifier.UNKNOWN) {
        usage.publishedWork(channel.confirming);
      }
    }
  }

  private void consume(ChannelState channel, ByteBuffer arguments) {
    String queue = consumedQueue(channel, arguments);
    String tag = Method.shortText(arguments);
    int flags = arguments.get();
    Subscription subscription =
        new Subscription(
            queue,
            protocol.isWorkQueue(queue),
            (flags & NO_ACK) != 0,
            (flags & EXCLUSIVE) != 0,
            channel.prefetch());
    if ((flags & NO_WAIT) != 0) {
      subscribe(channel, tag, subscription);
    } else {
      channel.requested.add(subscription);
    }
  }

  private Subscription poll(ChannelState channel, ByteBuffer arguments) {
    String queue = consumedQueue(channel, arguments);
    boolean autoAck = (arguments.get() & 1) != 0;
    return new Subscription(queue, protocol.isWorkQueue(queue), autoAck, false, 1);
  }

  private static String consumedQueue(ChannelState channel, ByteBuffer arguments) {
    String named = queueName(arguments);
    return named.isEmpty() ? channel.lastDeclaredQueue : named;
  }

  private void pollAnswered(ChannelState channel) {
    if (channel.lastPoll != null) {
      subscribe(channel, POLLING, channel.lastPoll);
    }
  }

  private void subscribe(ChannelState channel, String tag, Subscription subscription) {
    channel.everSubscribed.put(tag, subscription);
    if (subscription.work() && channel.subscriptions.put(tag, subscription) == null) {
      channel.carriedWork = true;
      recorder.event(
          new Event.Subscribed(
              connection, subscription.queue(), subscription.autoAck(), subscription.prefetch()));
      usage.consuming();
    }
    protocol.subscribed(subscription);
  }

  /** Tells whether the tag was that of a subscription to a work queue. */
  private boolean unsubscribe(ChannelState channel, String tag, String why) {
    boolean work = channel.subscriptions.remove(tag) != null;
    if (work) {
      recorder.event(new Event.Unsubscribed(connection, why));
    }
    return work;
  }

  private void closeByBroker(ChannelState channel, String why) {
    channel.closedByBroker = !channel.closing;
    if (why.contains("in exclusive use")
        && channel.requested.stream().anyMatch(Subscription::work)) {
      recorder.event(new Event.StoodBy(connection));
      protocol.stoodBy();
    } else if (why.contains("inequivalent arg")) {
      protocol.declarationRefused(why);
    }
    close(channel, "the broker closed the channel: " + why);
  }

  private void closeByClient(ChannelState channel) {
    if (!deliveries.swallowing()
        && channel.subscriptions.keySet().stream().anyMatch(tag -> !tag.equals(POLLING))) {
      usage.closedWhileSubscribed(channel.heldWork().count());
    }
    close(channel, "the client closed the channel");
  }

  private void close(ChannelState channel, String why) {
    channel.closing = true;
    channel.outstanding.clear();
    channel.uncommitted.clear();
    List.copyOf(channel.subscriptions.keySet()).forEach(tag -> unsubscribe(channel, tag, why));
  }
}
