package dev.harrier.harness.wire.amqp;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.wire.Pipe;
import dev.harrier.harness.wire.Protocol;
import dev.harrier.harness.wire.Relay;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;

/**
 * AMQP 0-9-1, and what has been seen of one instance on all its connections so far. Thread-safe.
 */
public final class AmqpProtocol implements Protocol {
  /** Enough names for an error message. */
  private static final int MOST_NAMES = 5;

  final FrameTriggers triggers;

  private final Relay relay;
  private final String instance;
  private final Predicate<String> workQueues;
  private final Map<String, Long> subscribedMicros = new ConcurrentHashMap<>();
  private final AtomicLong publishes = new AtomicLong();
  private final Set<String> otherQueues = new ConcurrentSkipListSet<>();
  private final Set<String> refusedDeclarations = new ConcurrentSkipListSet<>();
  private final AtomicReference<String> unreadable = new AtomicReference<>();
  private volatile long newestCompletedDeliveryMicros = Long.MIN_VALUE;
  private volatile long connectedMicros = Long.MIN_VALUE;

  private volatile long stoodByMicros = Long.MIN_VALUE;
  private volatile boolean exclusive;

  AmqpProtocol(Relay relay, String instance, Predicate<String> workQueues) {
    this.relay = relay;
    this.instance = instance;
    this.workQueues = workQueues;
    this.triggers = new FrameTriggers(relay);
  }

  public boolean connectedSince(long micros) {
    return connectedMicros >= micros;
  }

  /** Whether it has subscribed to the queue since then, even if only for a moment. */
  public boolean subscribedSince(String queue, long micros) {
    return subscribedMicros.getOrDefault(queue, Long.MIN_VALUE) >= micros;
  }

  /** Whether it has since been turned away for an exclusive consumer. */
  public boolean stoodBySince(long micros) {
    return stoodByMicros >= micros;
  }

  /** Whether a message that was delivered after the given moment has been completed. */
  public boolean completedSince(long micros) {
    return newestCompletedDeliveryMicros > micros;
  }

  /** Whether its last subscription was exclusive. */
  public boolean exclusive() {
    return exclusive;
  }

  /** How many publishes it has begun. */
  public long publishes() {
    return publishes.get();
  }

  /** Some of the queues that it has consumed, other than work queues. */
  public List<String> otherQueues() {
    return List.copyOf(otherQueues);
  }

  /** The broker's reasons for refusing declarations that differ from what exists. */
  public List<String> refusedDeclarations() {
    return List.copyOf(refusedDeclarations);
  }

  /** Why a connection's frames could not be read, if one's could not. */
  public Optional<String> unreadable() {
    return Optional.ofNullable(unreadable.get());
  }

  @Override
  public Tracker track(Pipe pipe) {
    connectedMicros = relay.recorder().nowMicros();
    relay.recorder().event(new Event.Connected(pipe.number(), instance));
    var state =
        new AmqpConnectionTracker(pipe.number(), relay.recorder(), relay.identifier(), this);
    AmqpExchanges exchanges =
        relay
            .tap()
            .labels()
            .map(labels -> new AmqpExchanges(instance, pipe, relay.tap(), labels, state))
            .orElse(null);
    // The first reason stands: the broker's answer to another protocol is unreadable too.
    return new AmqpFrames(state, exchanges, pipe, why -> unreadable.compareAndSet(null, why));
  }

  String instance() {
    return instance;
  }

  boolean isWorkQueue(String queue) {
    return workQueues.test(queue);
  }

  /** The broker has accepted a subscription, to any queue. */
  void subscribed(ChannelState.Subscription subscription) {
    if (subscription.work()) {
      exclusive = subscription.exclusive();
      subscribedMicros.put(subscription.queue(), relay.recorder().nowMicros());
    } else if (otherQueues.size() < MOST_NAMES) {
      otherQueues.add(subscription.queue());
    }
  }

  /** The broker has refused a subscription, because another consumer is exclusive. */
  void stoodBy() {
    stoodByMicros = relay.recorder().nowMicros();
  }

  /** The broker has refused a declaration, because the thing exists with other settings. */
  void declarationRefused(String reason) {
    if (refusedDeclarations.size() < MOST_NAMES) {
      refusedDeclarations.add(reason);
    }
  }

  void delivered(int id, boolean again) {
    relay.progress().delivered(id);
    relay.tap().delivered(instance, id, again);
  }

  /** Whether the ack that is about to pass must be kept back. */
  boolean withholdAck() {
    return triggers.withholdAck();
  }

  void passed(Frame frame) {
    if (frame == Frame.PUBLISH) {
      publishes.incrementAndGet();
    }
    triggers.fire(frame);
  }

  void completed(int id, Settlement how, long deliveredMicros) {
    newestCompletedDeliveryMicros = Math.max(newestCompletedDeliveryMicros, deliveredMicros);
    relay.progress().completed(id, how);
    relay.tap().completed(instance, id);
  }
}
