package dev.harrier.harness.wire;

import dev.harrier.harness.ledger.Event;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that one instance has open to its broker, or to its stores, and what is seen on it.
 * Thread-safe: the state lives on the relay's thread.
 */
public final class Link {
  private final Relay relay;
  private final String instance;
  private final boolean amqp;
  private final List<InetSocketAddress> addresses = new CopyOnWriteArrayList<>();
  private final Set<Pipe> pipes = new LinkedHashSet<>();
  private final Aims aims;
  private final Network network;
  private final AtomicLong publishes = new AtomicLong();
  private volatile long newestCompletedDeliveryMicros = Long.MIN_VALUE;
  private volatile @Nullable String unreadable;

  Link(Relay relay, String instance, boolean amqp) {
    this.relay = relay;
    this.aims = new Aims(relay);
    this.network = new Network(relay, this);
    this.instance = instance;
    this.amqp = amqp;
  }

  /** What the instance connects to, in the order in which the servers were given. */
  public List<InetSocketAddress> addresses() {
    return List.copyOf(addresses);
  }

  public boolean subscribed() {
    return relay.call(() -> conversations().anyMatch(Conversation::subscribed));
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
    Conversation conversation = null;
    if (amqp) {
      relay.recorder().event(new Event.Connected(connection, instance));
      conversation =
          new Conversation(connection, relay.recorder(), relay.identifier(), new Sight());
    }
    Pipe pipe = new Pipe(client, conversation, this::wentBlind, pipes::remove);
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
    public void completed(int id, long deliveredMicros) {
      newestCompletedDeliveryMicros = Math.max(newestCompletedDeliveryMicros, deliveredMicros);
      relay.completed(id);
    }
  }
}
