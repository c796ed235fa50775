package dev.harrier.harness.wire.amqp;

import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.ToxicProxy.Direction;
import dev.harrier.harness.wire.Flow;
import dev.harrier.harness.wire.Pipe;
import dev.harrier.harness.wire.Relay;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The faults that pick among an instance's connections, channels or frames. Thread-safe. */
public final class FrameFaults {
  private static final long NO_SUCH_TAG = 1L << 62;

  /** An instance that completes nothing for this long is idle, not between two messages. */
  private static final long IDLE_MICROS = 300_000;

  private final Relay relay;
  private final BrokerLink link;
  private final FrameTriggers triggers;

  /** A fault in force. Calling {@code end} ends it, and counts what it affected. */
  public record Landed(InFlightSnapshot inFlight, IntSupplier end) {}

  /** Connections that are no longer read. Their reset throws away what they had buffered. */
  public record Stalled(InFlightSnapshot inFlight, Runnable reset) {}

  FrameFaults(Relay relay, BrokerLink link, FrameTriggers triggers) {
    this.relay = relay;
    this.link = link;
    this.triggers = triggers;
  }

  /** Drops the connections at the first moment with work in flight, telling neither side. */
  public Optional<InFlightSnapshot> dropSilently(Direction direction, Duration within)
      throws InterruptedException {
    return link.network().drop(direction, drop -> link.whenInFlight(drop, within));
  }

  /** As {@link #dropSilently}, once the instance is subscribed and idle. */
  public Optional<InFlightSnapshot> dropWhenIdle(Direction direction, Duration within)
      throws InterruptedException {
    return link.network().drop(direction, drop -> whenIdle(drop, within));
  }

  private Optional<InFlightSnapshot> whenIdle(Runnable action, Duration within)
      throws InterruptedException {
    AtomicReference<InFlightSnapshot> inFlight = new AtomicReference<>();
    Supplier<Boolean> actIfIdle =
        () -> {
          if (link.idleSince(relay.recorder().nowMicros() - IDLE_MICROS)) {
            inFlight.set(link.snapshotAnd(action));
          }
          return inFlight.get() != null;
        };
    Poll.until(() -> relay.call(actIfIdle), within);
    return Optional.ofNullable(inFlight.get());
  }

  /** Keeps back the next ack and all that follows it, and runs the action. End with a reset. */
  public Optional<InFlightSnapshot> withholdAck(Runnable action, Duration within)
      throws InterruptedException {
    Supplier<InFlightSnapshot> withhold =
        () -> {
          holdBothWays(link.network().live());
          return link.snapshotAnd(action);
        };
    return triggers.await(() -> triggers.insteadOfAck(withhold), within);
  }

  /** Runs the action as the next ack passes. */
  public Optional<InFlightSnapshot> asAckPasses(Runnable action, Duration within)
      throws InterruptedException {
    return triggers.await(
        () -> triggers.after(Frame.ACK, 1, () -> link.snapshotAnd(action)), within);
  }

  /** Stops reading from the connections that publish, as the next publish begins. */
  public Optional<Stalled> stallPublishers(Duration within) throws InterruptedException {
    List<Pipe> stalled = new ArrayList<>();
    Runnable stall =
        () -> {
          stalled.addAll(publishers());
          holdBothWays(stalled);
        };
    Runnable reset = () -> stalled.forEach(pipe -> pipe.reset("reset by the harness"));
    return triggers
        .await(() -> triggers.after(Frame.PUBLISH, 1, () -> link.snapshotAnd(stall)), within)
        .map(inFlight -> new Stalled(inFlight, () -> relay.run(reset)));
  }

  /** Withholds confirms from the connections that are publishing. Its end counts the confirms. */
  public Optional<Landed> withholdConfirms(Duration within) throws InterruptedException {
    Map<Pipe, ConfirmFilter> filters = new HashMap<>();
    Supplier<Boolean> filterAll =
        () -> {
          List<Pipe> pipes = publishers();
          if (pipes.isEmpty()
              || !pipes.stream().allMatch(pipe -> AmqpFrames.of(pipe).betweenFrames(false))) {
            return false;
          }
          pipes.forEach(pipe -> filters.put(pipe, new ConfirmFilter()));
          filters.forEach(Pipe::filterToClient);
          return true;
        };
    if (!Poll.until(() -> relay.call(filterAll), within)) {
      return Optional.empty();
    }
    Supplier<Integer> lift = () -> filters.values().stream().mapToInt(ConfirmFilter::lift).sum();
    return Optional.of(new Landed(link.held(), () -> relay.call(lift)));
  }

  /**
   * Slips an ack with an unknown tag into one subscribed channel, for which the broker closes it.
   * Its end counts the other subscribed channels that have gone since. Empty unless the broker was
   * the first to close that channel.
   */
  public Optional<Landed> breakChannel(Duration within) throws InterruptedException {
    Set<ChannelState> siblings = new HashSet<>();
    AtomicReference<ChannelState> broken = new AtomicReference<>();
    Supplier<Boolean> inject =
        () -> {
          for (Pipe pipe : link.network().live()) {
            for (Map.Entry<Integer, ChannelState> each : subscribedChannels(pipe).entrySet()) {
              if (AmqpFrames.of(pipe).betweenFrames(true) && !each.getValue().inPublish) {
                siblings.addAll(subscribedChannels());
                siblings.remove(each.getValue());
                broken.set(each.getValue());
                pipe.sendToServer(ack(each.getKey()));
                return true;
              }
            }
          }
          return false;
        };
    Supplier<Integer> gone =
        () -> {
          siblings.removeAll(subscribedChannels());
          return siblings.size();
        };
    InFlightSnapshot inFlight = link.held();
    boolean closed =
        Poll.until(() -> relay.call(inject), within)
            && Poll.until(
                () -> relay.call(() -> Objects.requireNonNull(broken.get()).closing), within)
            && relay.call(() -> Objects.requireNonNull(broken.get()).closedByBroker);
    return closed ? Optional.of(new Landed(inFlight, () -> relay.call(gone))) : Optional.empty();
  }

  private static void holdBothWays(List<Pipe> pipes) {
    pipes.forEach(pipe -> pipe.pause(Flow.Pause.AIM, Direction.BOTH));
  }

  private static ByteBuf ack(int channel) {
    return Unpooled.buffer()
        .writeByte(FrameReader.METHOD)
        .writeShort(channel)
        .writeInt(Integer.BYTES + Long.BYTES + 1)
        .writeInt(Method.ACK)
        .writeLong(NO_SUCH_TAG)
        .writeByte(0)
        .writeByte(FrameReader.FRAME_END);
  }

  private List<Pipe> publishers() {
    return link.network().live().stream()
        .filter(pipe -> AmqpFrames.of(pipe).state().published())
        .toList();
  }

  private Set<ChannelState> subscribedChannels() {
    return link.network().live().stream()
        .flatMap(pipe -> subscribedChannels(pipe).values().stream())
        .collect(Collectors.toSet());
  }

  private static Map<Integer, ChannelState> subscribedChannels(Pipe pipe) {
    return AmqpFrames.of(pipe).state().subscribedChannels();
  }
}
