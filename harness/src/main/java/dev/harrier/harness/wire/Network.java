package dev.harrier.harness.wire;

import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.Lane.Direction;
import dev.harrier.harness.stack.Shape;
import dev.harrier.harness.wire.Flow.Pause;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What a network can do to all the connections of one link. Thread-safe: the state lives on the
 * relay's thread.
 */
public final class Network {
  /** Completing nothing for this long is a lull, and not the gap between two messages. */
  private static final long LULL_MICROS = 300_000;

  private final Relay relay;
  private final Link link;
  private final List<Route> routes = new CopyOnWriteArrayList<>();
  private @Nullable Direction stalled;
  private boolean refusing;

  Network(Relay relay, Link link) {
    this.relay = relay;
    this.link = link;
  }

  /** Holds every byte and close, on present and new connections, until {@link #resume}. */
  public void stall() {
    stall(Direction.BOTH);
  }

  public void stall(Direction direction) {
    relay.run(
        () -> {
          stalled = direction;
          link.live().forEach(pipe -> pipe.pause(Pause.STALL, direction));
        });
  }

  public void resume() {
    relay.run(
        () -> {
          stalled = null;
          link.pipes().forEach(pipe -> pipe.resume(Pause.STALL));
        });
  }

  /** Resets every connection, dropped ones too. What was held back is never forwarded. */
  public void reset() {
    relay.run(() -> link.pipes().forEach(pipe -> pipe.reset("reset by the harness")));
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
    Optional<Caught> caught = link.inFlight(() -> drop(direction), within);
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
          boolean idle = link.idleSince(relay.recorder().nowMicros() - LULL_MICROS);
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

  /** Closes dropped connections at the server, which frees what they held. */
  public void closeDroppedAtServer() {
    relay.run(() -> link.pipes().stream().filter(Pipe::lingering).forEach(Pipe::rescue));
    routes.forEach(Route::closeFrozen);
  }

  /** Lets the instance learn at last that its dropped connections are gone. */
  public void resetDropped() {
    relay.run(
        () -> link.pipes().stream().filter(Pipe::dropped).forEach(pipe -> pipe.reset("dropped")));
  }

  /** Slows the connections, and tells whether there is a Toxiproxy to do that. */
  public boolean shape(Shape shape) {
    return routes.stream().map(route -> route.shape(shape)).toList().contains(true);
  }

  void add(Route route) {
    routes.add(route);
  }

  boolean refusing() {
    return refusing;
  }

  /** A new connection meets a stall that is under way. */
  void admit(Pipe pipe) {
    if (stalled != null) {
      pipe.pause(Pause.STALL, stalled);
    }
  }

  void closeRoutes() {
    routes.forEach(Route::close);
  }

  private Caught drop(Direction direction) {
    Caught caught = link.snapshot();
    link.live().forEach(pipe -> pipe.drop(direction));
    routes.forEach(Route::switchLane);
    return caught;
  }

  /** The relay's own pause has only bridged the time that Toxiproxy takes to freeze. */
  private void handDropToToxiproxy(Direction direction) {
    List<Boolean> frozen = routes.stream().map(route -> route.freezeRetired(direction)).toList();
    // Deliveries that had got past Toxiproxy could be acked on the way up, and pass for a recovery.
    if (direction != Direction.DOWN && !frozen.contains(false)) {
      relay.run(() -> link.pipes().forEach(pipe -> pipe.resume(Pause.DROP)));
    }
  }
}
