package dev.harrier.harness.wire;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.stack.Lane.Direction;
import dev.harrier.harness.wire.ChannelState.Delivery;
import dev.harrier.harness.wire.ChannelState.Subscription;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows one AMQP connection and records what it means. Confined to the relay's thread. */
final class Conversation {
  /** Stands for {@code basic.get}. No consumer has an empty tag. */
  private static final String POLLING = "";

  /** The part of the relay that is told of frames as they pass. */
  interface Listener {
    /** Whether the acknowledgement that is about to pass must be kept back. */
    boolean withholdAck();

    void passed(Frame frame);

    void completed(int id, long deliveredMicros);
  }

  private final int connection;
  private final Recorder recorder;
  private final Listener listener;
  private final Map<Integer, ChannelState> channels = new HashMap<>();
  private final Habits habits;
  private final Deliveries deliveries;
  private @Nullable String closeReason;

  Conversation(int connection, Recorder recorder, Identifier identifier, Listener listener) {
    this.connection = connection;
    this.recorder = recorder;
    this.listener = listener;
    this.habits = new Habits(connection, recorder);
    this.deliveries = new Deliveries(connection, recorder, identifier, listener, habits);
  }

  /** Takes a frame on its way to the broker, and tells whether it may pass. */
  boolean fromClient(int type, int number, ByteBuffer payload) {
    if (type != FrameReader.METHOD) {
      return true;
    }
    ChannelState channel = channels.computeIfAbsent(number, unused -> new ChannelState());
    int method = payload.getInt();
    channel.inPublish = method == Method.PUBLISH;
    switch (method) {
      case Method.ACK, Method.NACK, Method.REJECT -> {
        return deliveries.settle(channel, method, payload.getLong(), payload.get());
      }
      case Method.TUNE_OK -> recorder.event(new Event.Tuned(connection, payload.getChar(10)));
      case Method.QOS -> channel.qos(payload.getChar(8), (payload.get(10) & 1) != 0);
      case Method.CONSUME -> consume(channel, payload);
      case Method.GET -> poll(channel, payload);
      case Method.CANCEL -> {
        unsubscribe(channel, Method.shortText(payload), "cancelled by the client");
        listener.passed(Frame.CANCEL);
      }
      case Method.PUBLISH -> {
        habits.publishing(channel.confirming);
        listener.passed(Frame.PUBLISH);
      }
      case Method.CONFIRM_SELECT, Method.TX_SELECT -> channel.confirming = true;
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
    ChannelState channel = channels.computeIfAbsent(number, unused -> new ChannelState());
    if (type == FrameReader.CONTENT_HEADER || type == FrameReader.BODY) {
      deliveries.content(channel, type, payload, size);
    } else if (type == FrameReader.METHOD) {
      switch (payload.getInt()) {
        case Method.DELIVER -> deliveries.announce(channel, Method.shortText(payload), payload);
        case Method.GET_OK -> deliveries.announce(channel, POLLING, payload);
        case Method.CONSUME_OK -> {
          Subscription accepted = channel.requested.poll();
          if (accepted != null) {
            subscribe(channel, Method.shortText(payload), accepted);
          }
        }
        case Method.CANCEL ->
            unsubscribe(channel, Method.shortText(payload), "cancelled by the broker");
        case Method.CHANNEL_CLOSE -> {
          channel.closedByBroker = !channel.closing;
          close(channel, "the broker closed the channel: " + why(payload));
        }
        case Method.CHANNEL_CLOSE_OK -> channels.remove(number);
        case Method.CONNECTION_CLOSE -> {
          String reason = "closed by the broker: " + why(payload);
          closeReason = reason;
          channels.values().forEach(each -> close(each, reason));
        }
        default -> {}
      }
    }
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
    return habits.published();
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
    return channels.values().stream().flatMap(channel -> channel.outstanding.values().stream());
  }

  private static String why(ByteBuffer close) {
    return (int) close.getChar() + " " + Method.shortText(close);
  }

  private void consume(ChannelState channel, ByteBuffer arguments) {
    arguments.getShort();
    String queue = Method.shortText(arguments);
    String tag = Method.shortText(arguments);
    int flags = arguments.get();
    Subscription subscription = new Subscription(queue, (flags & 2) != 0, channel.prefetch());
    boolean noWait = (flags & 8) != 0;
    if (noWait) {
      subscribe(channel, tag, subscription);
    } else {
      channel.requested.add(subscription);
    }
  }

  private void poll(ChannelState channel, ByteBuffer arguments) {
    arguments.getShort();
    Subscription polling =
        new Subscription(Method.shortText(arguments), (arguments.get() & 1) != 0, 1);
    if (!channel.subscriptions.containsKey(POLLING)) {
      subscribe(channel, POLLING, polling);
    }
    channel.noteAckMode(POLLING, polling);
  }

  private void subscribe(ChannelState channel, String tag, Subscription subscription) {
    channel.subscriptions.put(tag, subscription);
    channel.noteAckMode(tag, subscription);
    recorder.event(
        new Event.Subscribed(
            connection, subscription.queue(), subscription.autoAck(), subscription.prefetch()));
    habits.consuming();
  }

  private void unsubscribe(ChannelState channel, String tag, String why) {
    if (channel.subscriptions.remove(tag) != null) {
      recorder.event(new Event.Unsubscribed(connection, why));
    }
  }

  private void closeByClient(ChannelState channel) {
    if (!deliveries.swallowing()
        && channel.subscriptions.keySet().stream().anyMatch(tag -> !tag.equals(POLLING))) {
      habits.closedWhileSubscribed(channel.outstanding.size());
    }
    close(channel, "the client closed the channel");
  }

  private void close(ChannelState channel, String why) {
    channel.closing = true;
    channel.outstanding.clear();
    List.copyOf(channel.subscriptions.keySet()).forEach(tag -> unsubscribe(channel, tag, why));
  }
}
