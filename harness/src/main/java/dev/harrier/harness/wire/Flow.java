package dev.harrier.harness.wire;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.ChannelOutputShutdownEvent;
import io.netty.channel.socket.DuplexChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a relayed connection. While it is paused or its destination is full it stops
 * reading, so that the sender feels real back-pressure. Confined to the relay's thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
public final class Flow extends ChannelInboundHandlerAdapter {
  /** Independent reasons to pause, so that lifting one does not lift another. */
  public enum Pause {
    STALL,
    DROP,
    AIM,
    STEP,
    DELAY
  }

  private final Deque<ByteBuf> pending = new ArrayDeque<>();
  private final Set<Pause> pauses = EnumSet.noneOf(Pause.class);
  private final ToIntFunction<ByteBuf> forwardable;
  private final Supplier<Duration> delay;
  private final Runnable onHalfClose;
  private final Runnable onEnd;
  private final Runnable onWritability;
  private @Nullable Channel source;
  private @Nullable Channel destination;
  private boolean halfCloseWaits;
  private boolean sourceClosed;
  private boolean ended;
  private boolean pumping;

  /**
   * @param forwardable how many of a buffer's bytes may pass; where it says less than all, it has
   *     paused this flow
   * @param delay how long bytes that come now must wait
   * @param onHalfClose runs once the source has shut its output and all its bytes have passed
   * @param onEnd runs once the source has closed and all its bytes have passed
   * @param onWritability runs when the source's own write buffer fills or drains
   */
  Flow(
      ToIntFunction<ByteBuf> forwardable,
      Supplier<Duration> delay,
      Runnable onHalfClose,
      Runnable onEnd,
      Runnable onWritability) {
    this.delay = delay;
    this.forwardable = forwardable;
    this.onHalfClose = onHalfClose;
    this.onEnd = onEnd;
    this.onWritability = onWritability;
  }

  void connect(Channel from, Channel to) {
    source = from;
    destination = to;
    pump();
  }

  void pause(Pause reason) {
    pauses.add(reason);
  }

  void resume(Pause reason) {
    pauses.remove(reason);
    pump();
  }

  boolean paused() {
    return !pauses.isEmpty();
  }

  boolean holdsBytes() {
    return !pending.isEmpty();
  }

  void discard() {
    ended = true;
    pending.forEach(ByteBuf::release);
    pending.clear();
  }

  void pump() {
    if (source == null || destination == null || pumping) {
      return;
    }
    pumping = true;
    while (!paused() && !pending.isEmpty()) {
      // An aimed fault may discard this flow while its bytes are being read.
      ByteBuf bytes = pending.removeFirst();
      destination.write(bytes.readRetainedSlice(forwardable.applyAsInt(bytes)));
      if (bytes.isReadable() && !ended) {
        pending.addFirst(bytes);
      } else {
        bytes.release();
      }
    }
    pumping = false;
    destination.flush();
    // A closed destination is never writable, and what is written to it is thrown away.
    boolean room = destination.isWritable() || !destination.isActive();
    source.config().setAutoRead(pending.isEmpty() && room);
    if (!pending.isEmpty() || paused() || ended) {
      return;
    }
    if (sourceClosed) {
      ended = true;
      onEnd.run();
    } else if (halfCloseWaits) {
      halfCloseWaits = false;
      onHalfClose.run();
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    pending.add((ByteBuf) message);
    Duration wait = delay.get();
    if (ended) {
      discard();
    } else if (!wait.isZero() && pauses.add(Pause.DELAY)) {
      context.executor().schedule(() -> resume(Pause.DELAY), wait.toNanos(), TimeUnit.NANOSECONDS);
    }
    pump();
  }

  /** A socket's output is also shut by a write that fails. One that is shut both ways is over. */
  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof ChannelInputShutdownEvent || event instanceof ChannelOutputShutdownEvent) {
      halfCloseWaits |= event instanceof ChannelInputShutdownEvent;
      if (((DuplexChannel) context.channel()).isShutdown()) {
        context.close();
      }
      pump();
    }
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    onWritability.run();
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    sourceClosed = true;
    onWritability.run();
    pump();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close(); // A reset by the peer is one more way to end.
  }
}
