package dev.harrier.harness.wire.amqp;

import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.wire.Identifier;
import dev.harrier.harness.wire.Link;
import dev.harrier.harness.wire.Relay;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * One instance's link to its brokers, and what it holds there now. Only work queues count.
 * Thread-safe: the state lives on the relay's thread.
 */
public final class BrokerLink extends Link {
  private final Relay relay;
  private final AmqpProtocol seen;
  private volatile Optional<ServedRequests> requests = Optional.empty();

  private BrokerLink(Relay relay, AmqpProtocol protocol) {
    super(relay);
    this.relay = relay;
    this.seen = protocol;
  }

  /** Listens once for each broker node. */
  public static BrokerLink open(
      Relay relay, String instance, List<Endpoint> nodes, Predicate<String> workQueues) {
    BrokerLink link = new BrokerLink(relay, new AmqpProtocol(relay, instance, workQueues));
    nodes.forEach(node -> link.listenFor(node, true));
    return link;
  }

  /** For a client to which every queue is a work queue. */
  public static BrokerLink open(Relay relay, String instance, List<Endpoint> nodes) {
    return open(relay, instance, nodes, queue -> true);
  }

  /** Listens for one more broker node, which Toxiproxy may be unable to reach. */
  public void listenFor(Endpoint node, boolean proxied) {
    listenFor(node, proxied, seen);
  }

  /** What it has done so far. */
  public AmqpProtocol seen() {
    return seen;
  }

  /** The faults that pick among its connections, channels or frames. */
  public FrameFaults faults() {
    return new FrameFaults(relay, this, seen.triggers);
  }

  /** The instance is also given work as requests, at this address. */
  public ServedRequests serveAt(InetSocketAddress address) {
    var served = new ServedRequests(relay, seen.instance(), seen, address);
    requests = Optional.of(served);
    return served;
  }

  /** Forgets the requests and the port of the process before. */
  public void processStarts() {
    relay.run(() -> requests.ifPresent(ServedRequests::processStarts));
  }

  /** No reply that the process still sends counts. */
  public void abandonRequests() {
    relay.run(() -> requests.ifPresent(ServedRequests::abandon));
  }

  /** True for an instance that takes no requests. */
  public boolean hasListened() {
    return relay.call(() -> requests.map(ServedRequests::hasListened).orElse(true));
  }

  /** Whether it can be given work now: on each of these queues, and as requests if it takes any. */
  public boolean takesWork(List<String> queues) {
    return relay.call(
        () ->
            requests.map(ServedRequests::listening).orElse(true)
                && subscriptions()
                    .map(ChannelState.Subscription::queue)
                    .collect(Collectors.toSet())
                    .containsAll(queues));
  }

  public boolean subscribed() {
    return relay.call(() -> trackers().anyMatch(AmqpConnectionTracker::subscribed));
  }

  /** The prefetch of each subscription. */
  public List<Integer> prefetches() {
    return relay.call(() -> subscriptions().map(ChannelState.Subscription::prefetch).toList());
  }

  public boolean autoAck() {
    return relay.call(() -> subscriptions().anyMatch(ChannelState.Subscription::autoAck));
  }

  /** When a subscription that still exists was last given work, if one has been. */
  public OptionalLong lastWorkMicros() {
    return relay.call(
        () ->
            LongStream.concat(
                    trackers().mapToLong(AmqpConnectionTracker::lastWorkMicros),
                    requests.stream().mapToLong(ServedRequests::lastBeganMicros))
                .filter(micros -> micros > Long.MIN_VALUE)
                .max());
  }

  /** What the instance holds now. */
  public InFlightSnapshot held() {
    return relay.call(this::snapshot);
  }

  /** Runs a quick action, on the relay's thread, at the first moment with work in flight. */
  public Optional<InFlightSnapshot> whenInFlight(Runnable action, Duration within)
      throws InterruptedException {
    Supplier<InFlightSnapshot> act = () -> snapshotAnd(action);
    return seen.triggers.await(
        () ->
            busy()
                ? CompletableFuture.completedFuture(act.get())
                : seen.triggers.after(Frame.DELIVER, 1, act),
        within);
  }

  /** Waits until so many more frames of a kind have passed. */
  public boolean awaitFrames(Frame frame, long count, Duration within) throws InterruptedException {
    return seen.triggers
        .await(() -> seen.triggers.after(frame, count, this::snapshot), within)
        .isPresent();
  }

  /** Whether it is subscribed, holds nothing, and has completed nothing delivered since then. */
  boolean idleSince(long micros) {
    return (trackers().anyMatch(AmqpConnectionTracker::subscribed)
            || requests.filter(ServedRequests::listening).isPresent())
        && !busy()
        && !seen.completedSince(micros);
  }

  InFlightSnapshot snapshotAnd(Runnable action) {
    InFlightSnapshot before = snapshot();
    action.run();
    return before;
  }

  private InFlightSnapshot snapshot() {
    return new InFlightSnapshot(
        relay.recorder().nowMicros(), heldIds().filter(id -> id != Identifier.UNKNOWN).toList());
  }

  private boolean busy() {
    return heldIds().findAny().isPresent();
  }

  private Stream<Integer> heldIds() {
    return Stream.concat(
        trackers().flatMap(AmqpConnectionTracker::outstanding).map(ChannelState.Delivery::id),
        requests.stream().flatMap(ServedRequests::openIds));
  }

  private Stream<ChannelState.Subscription> subscriptions() {
    return trackers().flatMap(AmqpConnectionTracker::subscriptions);
  }

  private Stream<AmqpConnectionTracker> trackers() {
    return network().live().stream().map(pipe -> AmqpFrames.of(pipe).state());
  }
}
