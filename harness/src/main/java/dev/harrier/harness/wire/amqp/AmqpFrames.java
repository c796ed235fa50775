package dev.harrier.harness.wire.amqp;

import dev.harrier.harness.stack.ToxicProxy;
import dev.harrier.harness.wire.Flow;
import dev.harrier.harness.wire.Pipe;
import dev.harrier.harness.wire.Protocol;
import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Cuts both directions of one connection into frames, and gives them to its tracker. */
final class AmqpFrames implements Protocol.Tracker {
  private final AmqpConnectionTracker state;
  private final FrameReader up;
  private final FrameReader down;

  AmqpFrames(AmqpConnectionTracker state, Pipe pipe, Consumer<String> onUnreadable) {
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
          @Override
          public FrameReader.Decision frame(int type, int channel, ByteBuffer payload, int size) {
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
