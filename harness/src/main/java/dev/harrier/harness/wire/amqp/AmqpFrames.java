package dev.harrier.harness.wire.amqp;

import dev.harrier.harness.stack.ToxicProxy;
import dev.harrier.harness.wire.Flow;
import dev.harrier.harness.wire.Pipe;
import dev.harrier.harness.wire.Protocol;
import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Cuts both directions of one connection into frames, and gives them to its tracker. */
final class AmqpFrames implements Protocol.Tracker {
  private final AmqpConnectionTracker state;
  private final @Nullable AmqpExchanges exchanges;
  private final FrameReader up;
  private final FrameReader down;

  /** There are no exchanges in a run that aims at no step. */
  AmqpFrames(
      AmqpConnectionTracker state,
      @Nullable AmqpExchanges exchanges,
      Pipe pipe,
      Consumer<String> onUnreadable) {
    this.exchanges = exchanges;
    this.state = state;
    up = reader(true, pipe, onUnreadable);
    down = reader(false, pipe, onUnreadable);
  }

  /** For a pipe of a {@link BrokerLink}. */
  static AmqpFrames of(Pipe pipe) {
    return (AmqpFrames) pipe.tracker();
  }

  AmqpConnectionTracker state() {
    return state;
  }

  /** Whether one direction has passed only whole frames so far. Not for use as a frame passes. */
  boolean betweenFrames(boolean fromClient) {
    return (fromClient ? up : down).betweenFrames();
  }

  @Override
  public int scan(boolean fromClient, ByteBuf bytes) {
    return (fromClient ? up : down).scan(bytes);
  }

  @Override
  public boolean consumes() {
    return state.subscribed();
  }

  /** The broker takes the end of a client's bytes for the end of the connection. */
  @Override
  public boolean allowsHalfClose() {
    return false;
  }

  @Override
  public void cutOff(ToxicProxy.Direction direction) {
    state.cutOff(direction);
  }

  @Override
  public void ended(String why) {
    state.ended(why);
  }

  private FrameReader reader(boolean fromClient, Pipe pipe, Consumer<String> onUnreadable) {
    return new FrameReader(
        fromClient,
        new FrameReader.Sink() {
          /** A frame that a fault held is offered again when it is released. */
          private boolean wasHeld;

          @Override
          public FrameReader.Decision frame(int type, int channel, ByteBuffer payload, int size) {
            wasHeld =
                exchanges != null
                    && !wasHeld
                    && (fromClient
                        ? exchanges.holdsFromClient(type, channel, payload.duplicate(), size)
                        : exchanges.holdsFromBroker(type, channel, payload.duplicate()));
            if (wasHeld) {
              return FrameReader.Decision.HOLD;
            }
            if (!fromClient) {
              state.fromBroker(type, channel, payload, size);
            } else if (!state.fromClient(type, channel, payload, size)) {
              pipe.pause(Flow.Pause.AIM, ToxicProxy.Direction.UP);
              return FrameReader.Decision.HOLD;
            }
            return pipe.stopped(fromClient)
                ? FrameReader.Decision.PASS_AND_STOP
                : FrameReader.Decision.PASS;
          }

          @Override
          public void unreadable(String why) {
            onUnreadable.accept(why);
          }
        });
  }
}
