package dev.harrier.harness.wire;

import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.wire.ChannelState.Delivery;
import java.nio.ByteBuffer;
import java.util.Collection;

/**
 * Follows one connection's messages from delivery to settlement. Confined to the relay's thread.
 */
final class Deliveries {
  private final int connection;
  private final Recorder recorder;
  private final Identifier identifier;
  private final Conversation.Listener listener;
  private final Habits habits;
  private boolean swallowing;

  Deliveries(
      int connection,
      Recorder recorder,
      Identifier identifier,
      Conversation.Listener listener,
      Habits habits) {
    this.connection = connection;
    this.recorder = recorder;
    this.identifier = identifier;
    this.listener = listener;
    this.habits = habits;
  }

  /** From now on the broker does not hear what the client says. */
  void swallowSettlements() {
    swallowing = true;
  }

  boolean swallowing() {
    return swallowing;
  }

  /** Takes the method that begins a delivery. */
  void announce(ChannelState channel, String consumerTag, ByteBuffer arguments) {
    channel.incoming =
        new Incoming(
            arguments.getLong(),
            (arguments.get() & 1) != 0,
            channel.autoAckTags.contains(consumerTag),
            identifier);
  }

  void content(ChannelState channel, int type, ByteBuffer payload, int size) {
    Incoming incoming = channel.incoming;
    if (incoming != null && incoming.add(type, payload, size)) {
      channel.incoming = null;
      deliver(channel, incoming);
    }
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

  /** Takes an ack, a nack or a reject, and tells whether it may pass. */
  boolean settle(ChannelState channel, int method, long tag, int flags) {
    if (channel.closing) {
      return true; // The broker ignores it.
    }
    boolean multiple = method != Method.REJECT && (flags & 1) != 0;
    boolean everything = multiple && tag == 0;
    if (!everything && !channel.outstanding.containsKey(tag)) {
      habits.settledUnknown(tag);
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
}
