package dev.harrier.harness.wire;

import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.Lane;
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
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The faults that pick among an instance's connections, channels or frames. Thread-safe. */
public final class Meddling {
  private static final long NO_SUCH_TAG = 1L << 62;

  /** Long enough for a quorum queue to commit an ack before its connection's end overtakes it. */
  private static final Duration ACK_HEAD_START = Duration.ofMillis(300);

  private final Relay relay;
  private final Link link;
  private final Aims aims;

  /** A fault that has landed, and its end, which says how much it met. */
  public record Landed(Caught caught, IntSupplier end) {}

  /** Connections that are no longer read. Their reset throws away what they had buffered. */
  public record Stalled(Caught caught, Runnable reset) {}

  Meddling(Relay relay, Link link, Aims aims) {
    this.relay = relay;
    this.link = link;
    this.aims = aims;
  }

  /** Keeps back the next ack and all that follows it, and runs the action. End with a reset. */
  public Optional<Caught> withholdAck(Runnable action, Duration within)
      throws InterruptedException {
    Supplier<Caught> strike =
        () -> {
          link.live().forEach(pipe -> pipe.pause(Flow.Pause.AIM, Lane.Direction.BOTH));
          return link.snapshotAnd(action);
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

  /** Stops reading from the connections that publish, as the next publish begins. */
  public Optional<Stalled> stallPublishers(Duration within) throws InterruptedException {
    List<Pipe> stalled = new ArrayList<>();
    Runnable stall =
        () -> {
          stalled.addAll(publishers());
          stalled.forEach(pipe -> pipe.pause(Flow.Pause.AIM, Lane.Direction.BOTH));
        };
    Runnable reset = () -> stalled.forEach(pipe -> pipe.reset("reset by the harness"));
    return aims.await(() -> aims.after(Frame.PUBLISH, 1, () -> link.snapshotAnd(stall)), within)
        .map(caught -> new Stalled(caught, () -> relay.run(reset)));
  }

  /** Withholds confirms from the connections that are publishing. Its end counts the confirms. */
  public Optional<Landed> withholdConfirms(Duration within) throws InterruptedException {
    Map<Pipe, ConfirmFilter> filters = new HashMap<>();
    Callable<Boolean> filterAll =
        () -> {
          List<Pipe> pipes = publishers();
          if (pipes.isEmpty() || !pipes.stream().allMatch(pipe -> pipe.betweenFrames(false))) {
            return false;
          }
          pipes.forEach(pipe -> filters.put(pipe, pipe.filterConfirms()));
          return true;
        };
    if (!Poll.until(() -> relay.call(filterAll), within)) {
      return Optional.empty();
    }
    Callable<Integer> lift = () -> filters.values().stream().mapToInt(ConfirmFilter::lift).sum();
    return Optional.of(new Landed(link.held(), () -> relay.call(lift)));
  }

  /**
   * Slips an ack with an unknown tag into one subscribed channel, for which the broker closes it.
   * Its end counts the other subscribed channels that have gone since. Empty unless the broker was
   * the first to close that channel.
   */
  public Optional<Landed> breakChannel(Duration within) throws InterruptedException {
    Set<ChannelState> siblings = new HashSet<>();
    AtomicReference<ChannelState> victim = new AtomicReference<>();
    Callable<Boolean> inject =
        () -> {
          for (Pipe pipe : link.live()) {
            for (Map.Entry<Integer, ChannelState> each : subscribedChannels(pipe).entrySet()) {
              if (pipe.betweenFrames(true) && !each.getValue().inPublish) {
                siblings.addAll(subscribedChannels());
                siblings.remove(each.getValue());
                victim.set(each.getValue());
                pipe.sendToServer(ack(each.getKey()));
                return true;
              }
            }
          }
          return false;
        };
    Callable<Integer> gone =
        () -> {
          siblings.removeAll(subscribedChannels());
          return siblings.size();
        };
    Caught caught = link.held();
    boolean closed =
        Poll.until(() -> relay.call(inject), within)
            && Poll.until(
                () -> relay.call(() -> Objects.requireNonNull(victim.get()).closing), within)
            && relay.call(() -> Objects.requireNonNull(victim.get()).closedByBroker);
    return closed ? Optional.of(new Landed(caught, () -> relay.call(gone))) : Optional.empty();
  }

  private Caught afterAcks(Runnable action) {
    link.live().forEach(pipe -> pipe.delayCloseBy(ACK_HEAD_START));
    return link.snapshotAnd(action);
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
    return link.live().stream()
        .filter(pipe -> pipe.liveConversation().anyMatch(Conversation::published))
        .toList();
  }

  private Set<ChannelState> subscribedChannels() {
    return link.live().stream()
        .flatMap(pipe -> subscribedChannels(pipe).values().stream())
        .collect(Collectors.toSet());
  }

  private static Map<Integer, ChannelState> subscribedChannels(Pipe pipe) {
    return pipe.liveConversation().map(Conversation::subscribedChannels).findAny().orElse(Map.of());
  }
}
