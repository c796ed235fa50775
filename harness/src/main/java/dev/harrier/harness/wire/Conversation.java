package dev.harrier.harness.wire;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Event.Habit;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.wire.ChannelState.Delivery;
import dev.harrier.harness.wire.ChannelState.Subscription;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
  private final Identifier identifier;
  private final Listener listener;
  private final Map<Integer, ChannelState> channels = new HashMap<>();
  private final Set<Habit> reported = EnumSet.noneOf(Habit.class);
  private boolean published;
  private boolean consumed;
  private boolean swallowing;
  private @Nullable String closeReason;

  Conversation(int connection, Recorder recorder, Identifier identifier, Listener listener) {
    this.connection = connection;
    this.recorder = recorder;
    this.identifier = identifier;
    this.listener = listener;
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
        return settle(channel, method, payload.getLong(), payload.get());
      }
      case Method.TUNE_OK -> recorder.event(new Event.Tuned(connection, payload.getChar(10)));
      case Method.QOS -> qos(channel, payload.getChar(8), (payload.get(10) & 1) != 0);
      case Method.CONSUME -> consume(channel, payload);
      case Method.GET -> poll(channel, payload);
      case Method.CANCEL -> {
        unsubscribe(channel, Method.shortText(payload), "cancelled by the client");
        listener.passed(Frame.CANCEL);
      }
      case Method.PUBLISH -> publish(channel);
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
      Incoming incoming = channel.incoming;
      if (incoming != null && incoming.add(type, payload, size)) {
        channel.incoming = null;
        deliver(channel, incoming);
      }
    } else if (type == FrameReader.METHOD) {
      switch (payload.getInt()) {
        case Method.DELIVER -> announce(channel, Method.shortText(payload), payload);
        case Method.GET_OK -> announce(channel, POLLING, payload);
        case Method.CONSUME_OK -> {
          Subscription accepted = channel.requested.poll();
          if (accepted != null) {
            subscribe(channel, Method.shortText(payload), accepted);
          }
        }
        case Method.CANCEL ->
            unsubscribe(channel, Method.shortText(payload), "cancelled by the broker");
        case Method.CHANNEL_CLOSE ->
            close(channel, "the broker closed the channel: " + why(payload));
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

  /** From now on the broker does not hear what the client says. */
  void swallowSettlements() {
    swallowing = true;
  }

  void ended(String why) {
    channels.clear();
    recorder.event(new Event.Disconnected(connection, closeReason == null ? why : closeReason));
  }

  boolean subscribed() {
    return channels.values().stream().anyMatch(channel -> !channel.subscriptions.isEmpty());
  }

  boolean published() {
    return published;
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

  private static void qos(ChannelState channel, int prefetch, boolean global) {
    if (global) {
      channel.channelPrefetch = prefetch;
    } else {
      channel.consumerPrefetch = prefetch;
    }
  }

  private void consume(ChannelState channel, ByteBuffer arguments) {
    arguments.getShort();
    String queue = Method.shortText(arguments);
    String tag = Method.shortText(arguments);
    int flags = arguments.get();
    int prefetch =
        channel.consumerPrefetch > 0 ? channel.consumerPrefetch : channel.channelPrefetch;
    Subscription subscription = new Subscription(queue, (flags & 2) != 0, prefetch);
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
    noteAckMode(channel, POLLING, polling);
  }

  private void subscribe(ChannelState channel, String tag, Subscription subscription) {
    channel.subscriptions.put(tag, subscription);
    noteAckMode(channel, tag, subscription);
    recorder.event(
        new Event.Subscribed(
            connection, subscription.queue(), subscription.autoAck(), subscription.prefetch()));
    consumed = true;
    noteSharing();
  }

  private static void noteAckMode(ChannelState channel, String tag, Subscription subscription) {
    if (subscription.autoAck()) {
      channel.autoAckTags.add(tag);
    } else {
      channel.autoAckTags.remove(tag);
    }
  }

  private void unsubscribe(ChannelState channel, String tag, String why) {
    if (channel.subscriptions.remove(tag) != null) {
      recorder.event(new Event.Unsubscribed(connection, why));
    }
  }

  private void publish(ChannelState channel) {
    if (!channel.confirming) {
      observe(Habit.PUBLISH_WITHOUT_CONFIRMS, "published on a channel that is not in confirm mode");
    }
    published = true;
    noteSharing();
    listener.passed(Frame.PUBLISH);
  }

  private void noteSharing() {
    if (published && consumed) {
      observe(Habit.SHARED_CONNECTION, "published and consumed on one connection");
    }
  }

  private void announce(ChannelState channel, String consumerTag, ByteBuffer arguments) {
    channel.incoming =
        new Incoming(
            arguments.getLong(),
            (arguments.get() & 1) != 0,
            channel.autoAckTags.contains(consumerTag),
            identifier);
  }

  private void deliver(ChannelState channel, Incoming incoming) {
    Delivery delivery = new Delivery(incoming.identify(), recorder.nowMicros());
    if (delivery.id() != Identifier.UNKNOWN) {
      recorder.delivered(delivery.id(), connection, incoming.redelivered);
    }
    if (incoming.autoAck) {
      record(delivery, Settlement.AUTO_ACKED);
      listener.passed(Frame.ACK);
    } else if (!channel.closing) {
      channel.outstanding.put(incoming.tag, delivery);
    }
    listener.passed(Frame.DELIVER);
  }

  private boolean settle(ChannelState channel, int method, long tag, int flags) {
    if (channel.closing) {
      return true; // The broker ignores it.
    }
    boolean multiple = method != Method.REJECT && (flags & 1) != 0;
    boolean everything = multiple && tag == 0;
    if (!everything && !channel.outstanding.containsKey(tag)) {
      observe(Habit.UNKNOWN_ACK, "settled delivery tag " + tag + ", which was not outstanding");
      return true;
    }
    Collection<Delivery> covered =
        channel
            .outstanding
            .subMap(multiple ? Long.MIN_VALUE : tag, true, everything ? Long.MAX_VALUE : tag, true)
            .values();
    boolean ack = method == Method.ACK;
    if (ack && !swallowing && !covered.isEmpty() && listener.withholdAck()) {
      covered.forEach(delivery -> record(delivery, Settlement.WITHHELD));
      return false;
    }
    boolean requeue = (flags & (method == Method.REJECT ? 1 : 2)) != 0;
    Settlement how = ack ? Settlement.ACKED : requeue ? Settlement.REQUEUED : Settlement.REJECTED;
    covered.forEach(delivery -> record(delivery, swallowing ? Settlement.SWALLOWED : how));
    covered.clear();
    listener.passed(ack ? Frame.ACK : Frame.NACK);
    return true;
  }

  private void record(Delivery delivery, Settlement how) {
    if (delivery.id() != Identifier.UNKNOWN) {
      recorder.settled(delivery.id(), connection, how, delivery.deliveredMicros());
      if (how.completes()) {
        listener.completed(delivery.id(), delivery.deliveredMicros());
      }
    }
  }

  private void closeByClient(ChannelState channel) {
    if (!swallowing
        && channel.subscriptions.keySet().stream().anyMatch(tag -> !tag.equals(POLLING))) {
      observe(
          Habit.CLOSE_WITHOUT_CANCEL,
          "closed while subscribed, with " + channel.outstanding.size() + " unacknowledged");
    }
    close(channel, "the client closed the channel");
  }

  private void close(ChannelState channel, String why) {
    channel.closing = true;
    channel.outstanding.clear();
    List.copyOf(channel.subscriptions.keySet()).forEach(tag -> unsubscribe(channel, tag, why));
  }

  private void observe(Habit habit, String detail) {
    if (reported.add(habit)) {
      recorder.event(new Event.Observed(connection, habit, detail));
    }
  }
}
