package dev.harrier.harness.wire;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.Lane.Direction;
import dev.harrier.harness.stack.Shape;
import dev.harrier.harness.wire.Flow.Pause;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that one instance has open to its broker, or to its stores, and the faults that can be done
 * to it. Thread-safe: the state lives on the relay's thread.
 */
public final class Link {
  /** Long enough for a quorum queue to commit an ack before its connection's end overtakes it. */
  private static final Duration ACK_HEAD_START = Duration.ofMillis(300);

  /** Completing nothing for this long is a lull, and not the gap between two messages. */
  private static final long LULL_MICROS = 300_000;

  private final Relay relay;
  private final String instance;
  private final boolean amqp;
  private final List<Route> routes = new CopyOnWriteArrayList<>();
  private final List<InetSocketAddress> addresses = new CopyOnWriteArrayList<>();
  private final Map<Pipe, Integer> pipes = new LinkedHashMap<>();
  private final Aims aims;
  private final AtomicLong publishes = new AtomicLong();
  private @Nullable Direction stalled;
  private boolean refusing;
  private volatile long newestCompletedDeliveryMicros = Long.MIN_VALUE;
  private volatile @Nullable String unreadable;

  Link(Relay relay, String instance, boolean amqp) {
    this.relay = relay;
    this.aims = new Aims(relay);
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

  /** Holds every byte and close, on present and new connections, until {@link #resume}. */
  public void stall() {
    stall(Direction.BOTH);
  }

  public void stall(Direction direction) {
    relay.run(
        () -> {
          stalled = direction;
          live().forEach(pipe -> pipe.pause(Pause.STALL, direction));
        });
  }

  public void resume() {
    relay.run(
        () -> {
          stalled = null;
          List.copyOf(pipes.keySet()).forEach(pipe -> pipe.resume(Pause.STALL));
        });
  }

  /** Resets every connection, dropped ones too. What was held back is never forwarded. */
  public void reset() {
    relay.run(
        () -> List.copyOf(pipes.keySet()).forEach(pipe -> pipe.reset("reset by the harness")));
  }

  /** Resets every connection, and each new one until {@link #accept}. */
  public void refuse() {
    relay.run(() -> refusing = true);
    reset();
  }

  public void accept() {
    relay.run(() -> refusing = false);
  }

  /** Drops the connections at the first moment with work in flight, telling neither side. */
  public Optional<Caught> dropSilently(Direction direction, Duration within)
      throws InterruptedException {
    routes.forEach(Route::prepareSpare);
    Optional<Caught> caught = inFlight(() -> drop(direction), within);
    caught.ifPresent(unused -> handDropToToxiproxy(direction));
    return caught;
  }

  /** As {@link #dropSilently}, once the instance is subscribed and in a lull. */
  public Optional<Caught> dropWhenIdle(Direction direction, Duration within)
      throws InterruptedException {
    routes.forEach(Route::prepareSpare);
    AtomicReference<Caught> caught = new AtomicReference<>();
    Callable<Boolean> dropIfIdle =
        () -> {
          boolean idle =
              conversations().anyMatch(Conversation::subscribed)
                  && !busy()
                  && !completedSince(relay.recorder().nowMicros() - LULL_MICROS);
          if (idle) {
            caught.set(drop(direction));
          }
          return idle;
        };
    if (Poll.until(() -> relay.call(dropIfIdle), within)) {
      handDropToToxiproxy(direction);
    }
    return Optional.ofNullable(caught.get());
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

  /** Keeps back the next ack and all that follows it, and runs the action. End with a reset. */
  public Optional<Caught> withholdAck(Runnable action, Duration within)
      throws InterruptedException {
    Supplier<Caught> strike =
        () -> {
          live().forEach(pipe -> pipe.pause(Pause.AIM, Direction.BOTH));
          return snapshotAnd(action);
        };
    return aims.await(() -> aims.insteadOfAck(strike), within);
  }

  /** Runs the action as the next ack passes. The broker gets the ack well before any close. */
  public Optional<Caught> asAckPasses(Runnable action, Duration within)
      throws InterruptedException {
    return aims.await(() -> aims.after(Frame.ACK, 1, () -> afterAcks(action)), within);
  }

  /** Runs the action now. The broker gets the acks that have passed well before any close. */
  public Caught behindAcks(Runnable action) {
    return relay.call(() -> afterAcks(action));
  }

  /** Whether the server may still believe in a dropped connection. */
  public boolean lingers() {
    return relay.call(() -> pipes.keySet().stream().anyMatch(Pipe::lingering));
  }

  /** Closes dropped connections at the server, which frees what they held. */
  public void closeDroppedAtServer() {
    relay.run(() -> pipes.keySet().stream().filter(Pipe::lingering).forEach(Pipe::rescue));
    routes.forEach(Route::closeFrozen);
  }

  /** Lets the instance learn at last that its dropped connections are gone. */
  public void resetDropped() {
    relay.run(
        () ->
            List.copyOf(pipes.keySet()).stream()
                .filter(Pipe::dropped)
                .forEach(pipe -> pipe.reset("dropped")));
  }

  /** Slows the connections, and tells whether there is a Toxiproxy to do that. */
  public boolean shape(Shape shape) {
    return routes.stream().map(route -> route.shape(shape)).toList().contains(true);
  }

  public Meddling meddling() {
    return new Meddling(relay, this);
  }

  Optional<Caught> asPublishBegins(Runnable action, Duration within) throws InterruptedException {
    return aims.await(() -> aims.after(Frame.PUBLISH, 1, () -> snapshotAnd(action)), within);
  }

  InetSocketAddress listenFor(Route route) {
    routes.add(route);
    InetSocketAddress address = relay.listen(client -> accepted(client, route));
    addresses.add(address);
    return address;
  }

  void closeRoutes() {
    routes.forEach(Route::close);
  }

  private void accepted(Channel client, Route route) {
    if (refusing) {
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
    Pipe pipe = new Pipe(client, conversation, why -> unreadable = why, pipes::remove);
    pipes.put(pipe, connection);
    if (stalled != null) {
      pipe.pause(Pause.STALL, stalled);
    }
    pipe.connect(route.address());
  }

  private Caught drop(Direction direction) {
    Caught caught = snapshot();
    for (Pipe pipe : live()) {
      pipe.drop(direction);
      if (amqp) {
        relay.recorder().event(new Event.CutOff(Objects.requireNonNull(pipes.get(pipe))));
      }
    }
    routes.forEach(Route::switchLane);
    return caught;
  }

  /** The relay's own pause has only bridged the time that Toxiproxy takes to freeze. */
  private void handDropToToxiproxy(Direction direction) {
    List<Boolean> frozen = routes.stream().map(route -> route.freezeRetired(direction)).toList();
    // Deliveries that had got past Toxiproxy could be acked on the way up, and pass for a recovery.
    if (direction != Direction.DOWN && !frozen.contains(false)) {
      relay.run(() -> List.copyOf(pipes.keySet()).forEach(pipe -> pipe.resume(Pause.DROP)));
    }
  }

  private Caught afterAcks(Runnable action) {
    live().forEach(pipe -> pipe.delayCloseBy(ACK_HEAD_START));
    return snapshotAnd(action);
  }

  private Optional<Caught> inFlight(Supplier<Caught> strike, Duration within)
      throws InterruptedException {
    return aims.await(
        () ->
            busy()
                ? CompletableFuture.completedFuture(strike.get())
                : aims.after(Frame.DELIVER, 1, strike),
        within);
  }

  private boolean busy() {
    return conversations().flatMap(Conversation::outstanding).findAny().isPresent();
  }

  private Caught snapshotAnd(Runnable action) {
    Caught before = snapshot();
    action.run();
    return before;
  }

  private Caught snapshot() {
    return new Caught(
        relay.recorder().nowMicros(),
        conversations()
            .flatMap(Conversation::outstanding)
            .map(ChannelState.Delivery::id)
            .filter(id -> id != Identifier.UNKNOWN)
            .toList());
  }

  List<Pipe> live() {
    return pipes.keySet().stream().filter(pipe -> !pipe.dropped()).toList();
  }

  private Stream<Conversation> conversations() {
    return pipes.keySet().stream().flatMap(Pipe::liveConversation);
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
