package dev.harrier.harness.wire;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Settlement;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that one instance has open to its broker, or to its stores, and what is seen on it.
 * Thread-safe: the state lives on the relay's thread.
 */
public final class Link {
  /** Enough names for an error message. */
  private static final int MOST_NAMES = 5;

  private final Relay relay;
  private final String instance;
  private final @Nullable Predicate<String> workQueues;
  private final List<InetSocketAddress> addresses = new CopyOnWriteArrayList<>();
  private final Set<Pipe> pipes = new LinkedHashSet<>();
  private final Aims aims;
  private final Network network;
  private final AtomicLong publishes = new AtomicLong();
  private volatile long newestCompletedDeliveryMicros = Long.MIN_VALUE;
  private volatile @Nullable String unreadable;
  private final Set<String> otherQueues = new ConcurrentSkipListSet<>();
  private volatile long subscribedMicros = Long.MIN_VALUE;
  private volatile long stoodByMicros = Long.MIN_VALUE;
  private volatile long connectedMicros = Long.MIN_VALUE;
  private volatile boolean exclusive;
  private final Set<String> refusedDeclarations = new ConcurrentSkipListSet<>();

  /** Without work queues, the link leads to stores. */
  Link(Relay relay, String instance, @Nullable Predicate<String> workQueues) {
    this.relay = relay;
    this.aims = new Aims(relay);
    this.network = new Network(relay, this);
    this.instance = instance;
    this.workQueues = workQueues;
  }

  /** What the instance connects to, in the order in which the servers were given. */
  public List<InetSocketAddress> addresses() {
    return List.copyOf(addresses);
  }

  /** Whether it consumes a work queue. Other subscriptions count for nothing in this class. */
  public boolean subscribed() {
    return relay.call(() -> conversations().anyMatch(Conversation::subscribed));
  }

  public boolean connectedSince(long micros) {
    return connectedMicros >= micros;
  }

  /** Whether it has subscribed since then, even if only for a moment, or become a standby. */
  public boolean readySince(long micros) {
    return subscribedMicros >= micros || stoodByMicros >= micros;
  }

  /** Whether it is subscribed, or has since been turned away for an exclusive consumer. */
  public boolean standsBySince(long micros) {
    return stoodByMicros >= micros || subscribed();
  }

  /** Whether its last subscription was exclusive. */
  public boolean exclusive() {
    return exclusive;
  }

  /** When a subscription that still exists was last given work, if one has been. */
  public OptionalLong lastWorkMicros() {
    return relay.call(
        () ->
            conversations()
                .mapToLong(Conversation::lastWorkMicros)
                .filter(micros -> micros > Long.MIN_VALUE)
                .max());
  }

  /** Some of the other queues that it has consumed. */
  public List<String> otherQueues() {
    return List.copyOf(otherQueues);
  }

  /** The broker's reasons for refusing declarations that differ from what exists. */
  public List<String> refusedDeclarations() {
    return List.copyOf(refusedDeclarations);
  }

  /** The prefetch of each subscription. */
  public List<Integer> prefetches() {
    return relay.call(
        () ->
            conversations()
                .flatMap(Conversation::subscriptions)
                .map(ChannelState.Subscription::prefetch)
                .toList());
  }

  public boolean autoAck() {
    return relay.call(
        () ->
            conversations()
                .flatMap(Conversation::subscriptions)
                .anyMatch(ChannelState.Subscription::autoAck));
  }

  /** What the instance holds now. */
  public Caught held() {
    return relay.call(this::snapshot);
  }

  /** How many publishes it has begun. */
  public long publishes() {
    return publishes.get();
  }

  /** The connections that are open and not dropped. */
  public long connections() {
    return relay.call(() -> live().size());
  }

  /** Whether a message that was delivered after the given moment has been completed. */
  public boolean completedSince(long micros) {
    return newestCompletedDeliveryMicros > micros;
  }

  /** Why a connection's frames could not be read, if one's could not. */
  public Optional<String> unreadable() {
    return Optional.ofNullable(unreadable);
  }

  /** Whether a stall is keeping back something that the instance has sent. */
  public boolean holdsClientBytes() {
    return relay.call(() -> live().stream().anyMatch(Pipe::holdsClientBytes));
  }

  /** Runs a quick action, on the relay's thread, at the first moment with work in flight. */
  public Optional<Caught> whenInFlight(Runnable action, Duration within)
      throws InterruptedException {
    return inFlight(() -> snapshotAnd(action), within);
  }

  /** Waits until so many more frames of a kind have passed. */
  public boolean awaitFrames(Frame frame, long count, Duration within) throws InterruptedException {
    return aims.await(() -> aims.after(frame, count, this::snapshot), within).isPresent();
  }

  /** Whether the server may still believe in a dropped connection. */
  public boolean lingers() {
    return relay.call(() -> pipes.stream().anyMatch(Pipe::lingering));
  }

  /** The faults that meet all of its connections alike. */
  public Network network() {
    return network;
  }

  /** The faults that pick among its connections, channels or frames. */
  public Meddling meddling() {
    return new Meddling(relay, this, aims);
  }

  InetSocketAddress listenFor(Route route) {
    network.add(route);
    InetSocketAddress address = relay.listen(client -> accepted(client, route));
    addresses.add(address);
    return address;
  }

  private void accepted(Channel client, Route route) {
    if (network.refusing()) {
      Pipe.abort(client);
      return;
    }
    int connection = relay.nextConnection();
    connectedMicros = relay.recorder().nowMicros();
    Conversation conversation = null;
    if (workQueues != null) {
      relay.recorder().event(new Event.Connected(connection, instance));
      conversation =
          new Conversation(connection, relay.recorder(), relay.identifier(), new Sight(workQueues));
    }
    Pipe pipe =
        new Pipe(
            client,
            conversation,
            this::wentBlind,
            new IdScanner(relay.identifier(), relay.progress()::stored),
            pipes::remove);
    pipes.add(pipe);
    network.admit(pipe);
    pipe.connect(route.address());
  }

  /** The first reason stands: the broker's answer to another protocol is unreadable too. */
  private void wentBlind(String why) {
    if (unreadable == null) {
      unreadable = why;
    }
  }

  /** Strikes, on the relay's thread, at the first moment with work in flight. */
  Optional<Caught> inFlight(Supplier<Caught> strike, Duration within) throws InterruptedException {
    return aims.await(
        () ->
            busy()
                ? CompletableFuture.completedFuture(strike.get())
                : aims.after(Frame.DELIVER, 1, strike),
        within);
  }

  /** Whether it is subscribed, holds nothing, and has completed nothing delivered since then. */
  boolean idleSince(long micros) {
    return conversations().anyMatch(Conversation::subscribed) && !busy() && !completedSince(micros);
  }

  private boolean busy() {
    return conversations().flatMap(Conversation::outstanding).findAny().isPresent();
  }

  Caught snapshotAnd(Runnable action) {
    Caught before = snapshot();
    action.run();
    return before;
  }

  Caught snapshot() {
    return new Caught(
        relay.recorder().nowMicros(),
        conversations()
            .flatMap(Conversation::outstanding)
            .map(ChannelState.Delivery::id)
            .filter(id -> id != Identifier.UNKNOWN)
            .toList());
  }

  List<Pipe> pipes() {
    return List.copyOf(pipes);
  }

  List<Pipe> live() {
    return pipes.stream().filter(pipe -> !pipe.dropped()).toList();
  }

  private Stream<Conversation> conversations() {
    return pipes.stream().flatMap(Pipe::liveConversation);
  }

  private final class Sight implements Conversation.Listener {
    private final Predicate<String> workQueues;

    private Sight(Predicate<String> workQueues) {
      this.workQueues = workQueues;
    }

    @Override
    public boolean isWorkQueue(String queue) {
      return workQueues.test(queue);
    }

    @Override
    public void subscribed(ChannelState.Subscription subscription) {
      if (subscription.work()) {
        exclusive = subscription.exclusive();
        subscribedMicros = relay.recorder().nowMicros();
      } else if (otherQueues.size() < MOST_NAMES) {
        otherQueues.add(subscription.queue());
      }
    }

    @Override
    public void stoodBy() {
      stoodByMicros = relay.recorder().nowMicros();
    }

    @Override
    public void declarationRefused(String reason) {
      if (refusedDeclarations.size() < MOST_NAMES) {
        refusedDeclarations.add(reason);
      }
    }

    @Override
    public void delivered(int id) {
      relay.progress().delivered(id);
    }

    @Override
    public boolean withholdAck() {
      return aims.withholdAck();
    }

    @Override
    public void passed(Frame frame) {
      if (frame == Frame.PUBLISH) {
        publishes.incrementAndGet();
      }
      aims.passed(frame);
    }

    @Override
    public void completed(int id, Settlement how, long deliveredMicros) {
      newestCompletedDeliveryMicros = Math.max(newestCompletedDeliveryMicros, deliveredMicros);
      relay.progress().completed(id, how);
    }
  }
}
