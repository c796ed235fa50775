package dev.harrier.harness.wire;

import dev.harrier.harness.stack.ToxicProxy.Direction;
import dev.harrier.harness.stack.Toxics;
import dev.harrier.harness.wire.Flow.Pause;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * What a network can do to all the connections of one link. Thread-safe: the state lives on the
 * relay's thread.
 */
public final class Network {
  /** Waits for its moment, and then runs the drop on the relay's thread. Empty if none came. */
  public interface Trigger<T> {
    Optional<T> await(Runnable drop) throws InterruptedException;
  }

  private final Relay relay;
  private final Set<Pipe> pipes;
  private final List<Upstream> upstreams = new CopyOnWriteArrayList<>();
  private @Nullable Direction stalled;
  private Duration requestDelay = Duration.ZERO;
  private boolean refusing;
  private long disturbed;

  Network(Relay relay, Set<Pipe> pipes) {
    this.relay = relay;
    this.pipes = pipes;
  }

  /** Holds every byte and close, on present and new connections, until {@link #resume}. */
  public void stall() {
    stall(Direction.BOTH);
  }

  public void stall(Direction direction) {
    relay.run(
        () -> {
          stalled = direction;
          disturbed += live().size();
          live().forEach(pipe -> pipe.pause(Pause.STALL, direction));
        });
  }

  public void resume() {
    relay.run(
        () -> {
          stalled = null;
          List.copyOf(pipes).forEach(pipe -> pipe.resume(Pause.STALL));
        });
  }

  /**
   * Delays what the instance sends, except on connections that consume work. An ack then passes
   * ahead of any request that it did not wait for. Zero ends the delay.
   */
  public void delayRequests(Duration delay) {
    relay.run(
        () -> {
          requestDelay = delay;
          pipes.forEach(pipe -> pipe.delayRequests(delay));
        });
  }

  /**
   * For a process that is being killed: nothing more passes, and new connections are refused until
   * {@link #accept}. The servers see the connections close after the delay.
   */
  public void abandon(Duration closeDelay) {
    relay.run(
        () -> {
          refusing = true;
          live().forEach(pipe -> pipe.abandon(closeDelay));
        });
  }

  /** Closes the connections that consume work at the server, and does not tell the instance. */
  public void cutOffConsumers() {
    relay.run(
        () -> {
          for (Pipe pipe : live()) {
            if (pipe.tracker().consumes()) {
              pipe.drop(Direction.BOTH);
              pipe.closeAtServer();
            }
          }
        });
  }

  /** Resets every connection, dropped ones too. What was held back is never forwarded. */
  public void reset() {
    relay.run(
        () -> {
          disturbed += pipes.size();
          List.copyOf(pipes).forEach(pipe -> pipe.reset("reset by the harness"));
        });
  }

  /** Resets every connection, and each new one until {@link #accept}. */
  public void refuse() {
    relay.run(() -> refusing = true);
    reset();
  }

  public void accept() {
    relay.run(() -> refusing = false);
  }

  /** Drops the connections at the trigger's moment, telling neither side. */
  public <T> Optional<T> drop(Direction direction, Trigger<T> trigger) throws InterruptedException {
    upstreams.forEach(Upstream::prepareSpare);
    Optional<T> result =
        trigger.await(
            () -> {
              live().forEach(pipe -> pipe.drop(direction));
              upstreams.forEach(Upstream::switchProxy);
            });
    result.ifPresent(unused -> handDropToToxiproxy(direction));
    return result;
  }

  /** Closes dropped connections at the server, which frees what they held. */
  public void closeDroppedAtServer() {
    relay.run(
        () -> List.copyOf(pipes).stream().filter(Pipe::lingering).forEach(Pipe::closeAtServer));
    upstreams.forEach(Upstream::closeFrozen);
  }

  /** Resets the dropped connections, so that the instance learns that they are gone. */
  public void resetDropped() {
    relay.run(
        () ->
            List.copyOf(pipes).stream()
                .filter(Pipe::dropped)
                .forEach(pipe -> pipe.reset("dropped")));
  }

  /** Slows the connections, and tells whether there is a Toxiproxy to do that. */
  public boolean shape(Toxics shape) {
    return upstreams.stream().map(upstream -> upstream.shape(shape)).toList().contains(true);
  }

  void add(Upstream upstream) {
    upstreams.add(upstream);
  }

  /** How many connections it has stalled, reset or refused so far. */
  public long disturbed() {
    return relay.call(() -> disturbed);
  }

  /** Whether a new connection is turned away. */
  boolean refuses() {
    disturbed += refusing ? 1 : 0;
    return refusing;
  }

  /** Applies a stall or a delay that is under way to a new connection. */
  void admit(Pipe pipe) {
    pipe.delayRequests(requestDelay);
    if (stalled != null) {
      disturbed++;
      pipe.pause(Pause.STALL, stalled);
    }
  }

  void closeUpstreams() {
    upstreams.forEach(Upstream::close);
  }

  /** The connections that are not dropped. Only for the relay's thread. */
  public List<Pipe> live() {
    return pipes.stream().filter(pipe -> !pipe.dropped()).toList();
  }

  /** Freezes the old proxies, then lifts the relay's pause, which covered the time that took. */
  private void handDropToToxiproxy(Direction direction) {
    List<Boolean> frozen =
        upstreams.stream().map(upstream -> upstream.freezeRetired(direction)).toList();
    // Deliveries that had got past Toxiproxy could be acked on the way up, and pass for a recovery.
    if (direction != Direction.DOWN && !frozen.contains(false)) {
      relay.run(() -> List.copyOf(pipes).forEach(pipe -> pipe.resume(Pause.DROP)));
    }
  }
}
