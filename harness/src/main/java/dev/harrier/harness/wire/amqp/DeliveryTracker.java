package dev.harrier.harness.wire.amqp;

import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.wire.Identifier;
import dev.harrier.harness.wire.amqp.ChannelState.Delivery;
import dev.harrier.harness.wire.amqp.ChannelState.Incoming;
import dev.harrier.harness.wire.amqp.ChannelState.Subscription;
import dev.harrier.harness.wire.amqp.ChannelState.Uncommitted;
import java.nio.ByteBuffer;
import java.util.Map;

/**
 * Follows one connection's messages from delivery to settlement. Confined to the relay's thread.
 */
final class DeliveryTracker {
  private final int connection;
  private final Recorder recorder;
  private final Identifier identifier;
  private final AmqpProtocol protocol;
  private final RiskyUsage usage;
  private boolean swallowing;

  DeliveryTracker(
      int connection,
      Recorder recorder,
      Identifier identifier,
      AmqpProtocol protocol,
      RiskyUsage usage) {
    this.connection = connection;
    this.recorder = recorder;
    this.identifier = identifier;
    this.protocol = protocol;
    this.usage = usage;
  }

  /** From now on the client's settlements do not reach the broker, as in a silent drop. */
  void swallowSettlements() {
    swallowing = true;
  }

  boolean swallowing() {
    return swallowing;
  }

  /** Takes the method that begins a delivery. */
  void announce(ChannelState channel, String consumerTag, ByteBuffer arguments) {
    long tag = arguments.getLong();
    Subscription source = channel.everSubscribed.get(consumerTag);
    boolean autoAck = source != null && source.autoAck();
    if (source == null || source.work()) {
      boolean redelivered = (arguments.get() & 1) != 0;
      channel.incoming = new Incoming(tag, redelivered, autoAck, new MessageContent(identifier));
    } else if (!autoAck) {
      // Its tag is kept, so that its ack is not taken for a mistake.
      channel.outstanding.put(tag, new Delivery(Identifier.UNKNOWN, false, recorder.nowMicros()));
    }
  }

  void content(ChannelState channel, int type, ByteBuffer payload, int size) {
    Incoming incoming = channel.incoming;
    if (incoming != null && incoming.content().add(type, payload, size)) {
      channel.incoming = null;
      deliver(channel, incoming);
    }
  }

  private void deliver(ChannelState channel, Incoming incoming) {
    Delivery delivery = new Delivery(incoming.content().identify(), true, recorder.nowMicros());
    channel.lastWorkMicros = delivery.deliveredMicros();
    if (delivery.id() != Identifier.UNKNOWN) {
      recorder.delivered(delivery.id(), connection, incoming.redelivered());
      protocol.delivered(delivery.id(), incoming.redelivered());
    }
    if (incoming.autoAck()) {
      record(delivery, Settlement.AUTO_ACKED);
      protocol.passed(Frame.ACK);
    } else if (!channel.closing) {
      channel.outstanding.put(incoming.tag(), delivery);
    }
    protocol.passed(Frame.DELIVER);
  }

  /** Takes an ack, a nack or a reject, and tells whether it may pass. */
  boolean settle(ChannelState channel, int method, long tag, int flags) {
    if (channel.closing) {
      return true; // The broker ignores it.
    }
    boolean multiple = method != Method.REJECT && (flags & 1) != 0;
    boolean everything = multiple && tag == 0;
    if (!everything && !channel.outstanding.containsKey(tag)) {
      if (channel.carriedWork) {
        usage.settledUnknown(tag);
      }
      return true;
    }
    Map<Long, Delivery> covered = channel.coveredBy(tag, multiple);
    boolean requeue = (flags & (method == Method.REJECT ? 1 : 2)) != 0;
    Settlement how =
        method == Method.ACK
            ? Settlement.ACKED
            : requeue ? Settlement.REQUEUED : Settlement.REJECTED;
    covered.forEach((each, held) -> channel.uncommitted.put(each, new Uncommitted(held, how)));
    covered.clear();
    return channel.transactional || commit(channel);
  }

  /**
   * Takes the frame with which settlements reach the queue, and tells whether it may pass. Outside
   * a transaction, that is the settlement itself.
   */
  boolean commit(ChannelState channel) {
    boolean acks = false;
    boolean nacks = false;
    for (Uncommitted each : channel.uncommitted.values()) {
      acks |= each.delivery().work() && each.how() == Settlement.ACKED;
      nacks |= each.delivery().work() && each.how() != Settlement.ACKED;
    }
    if (acks && !swallowing && protocol.withholdAck()) {
      channel.uncommitted.values().forEach(each -> record(each.delivery(), Settlement.WITHHELD));
      channel.rollBack();
      return false;
    }
    for (Uncommitted each : channel.uncommitted.values()) {
      record(each.delivery(), swallowing ? Settlement.SWALLOWED : each.how());
    }
    channel.uncommitted.clear();
    if (acks) {
      protocol.passed(Frame.ACK);
    }
    if (nacks) {
      protocol.passed(Frame.NACK);
    }
    return true;
  }

  private void record(Delivery delivery, Settlement how) {
    if (delivery.id() != Identifier.UNKNOWN) {
      recorder.settled(delivery.id(), connection, how, delivery.deliveredMicros());
      if (how.completes()) {
        protocol.completed(delivery.id(), how, delivery.deliveredMicros());
      }
    }
  }
}
