package dev.harrier.harness.wire;

import dev.harrier.harness.stack.Lane.Direction;
import dev.harrier.harness.wire.Flow.Pause;
import dev.harrier.harness.wire.FrameReader.Decision;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One relayed connection: two sockets and a flow each way. Confined to the relay's thread. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
final class Pipe {
  private final Channel client;
  private final Flow up;
  private final Flow down;
  private final @Nullable Conversation conversation;
  private final Consumer<Pipe> onGone;
  private final Consumer<ByteBuf> onClientBytes;
  private final Map<Boolean, FrameReader> readersByFromClient = new HashMap<>();
  private @Nullable Channel server;
  private boolean dropped;
  private boolean rescued;
  private boolean gone;
  private Duration closeDelay = Duration.ZERO;

  /** Without a conversation, the client's bytes are only shown to {@code onClientBytes}. */
  Pipe(
      Channel client,
      @Nullable Conversation conversation,
      Consumer<String> onUnreadable,
      Consumer<ByteBuf> onClientBytes,
      Consumer<Pipe> onGone) {
    this.client = client;
    this.conversation = conversation;
    this.onGone = onGone;
    this.onClientBytes = onClientBytes;
    this.up = new Flow(scanner(true, onUnreadable), this::clientEnded, () -> flow(false).pump());
    this.down = new Flow(scanner(false, onUnreadable), this::serverEnded, () -> flow(true).pump());
  }

  void connect(InetSocketAddress upstream) {
    client.pipeline().addLast(up);
    ChannelFuture connecting =
        new Bootstrap()
            .group(client.eventLoop())
            .channel(NioSocketChannel.class)
            .option(ChannelOption.AUTO_READ, false)
            // A failed write must not throw away what the peer sent before it closed.
            .option(ChannelOption.AUTO_CLOSE, false)
            .handler(down)
            .connect(upstream);
    server = connecting.channel();
    connecting.addListener(
        (ChannelFutureListener)
            done -> {
              if (done.isSuccess()) {
                up.connect(client, done.channel());
                down.connect(done.channel(), client);
              } else {
                reset("the server refused the connection");
              }
            });
  }

  /** The connection's AMQP state, for as long as the broker can hear it. */
  Stream<Conversation> liveConversation() {
    return dropped ? Stream.empty() : Stream.ofNullable(conversation);
  }

  boolean dropped() {
    return dropped;
  }

  /** Whether the server may still believe in this dropped connection. */
  boolean lingering() {
    return dropped && !rescued;
  }

  boolean holdsClientBytes() {
    return up.holdsBytes();
  }

  /** Whether one direction has passed only whole frames so far. Not for use as a frame passes. */
  boolean betweenFrames(boolean fromClient) {
    FrameReader reader = readersByFromClient.get(fromClient);
    return reader != null && reader.betweenFrames();
  }

  /** Needs the way down to be {@link #betweenFrames}. */
  ConfirmFilter filterConfirms() {
    ConfirmFilter filter = new ConfirmFilter();
    client.pipeline().addFirst(filter);
    return filter;
  }

  /** Needs the way up to be {@link #betweenFrames}. */
  void sendToServer(ByteBuf frame) {
    Objects.requireNonNull(server).writeAndFlush(frame);
  }

  void pause(Pause reason, Direction direction) {
    flows(direction).forEach(flow -> flow.pause(reason));
  }

  void resume(Pause reason) {
    flows(Direction.BOTH).forEach(flow -> flow.resume(reason));
  }

  /** Stops the flow and, for good, keeps each side from learning that the other has closed. */
  void drop(Direction direction) {
    dropped = true;
    pause(Pause.DROP, direction);
    if (conversation != null) {
      conversation.cutOff(direction);
    }
  }

  /** Closes the server's side of a dropped connection. The client still hears nothing. */
  void rescue() {
    rescued = true;
    down.discard();
    abort(server);
  }

  void delayCloseBy(Duration delay) {
    closeDelay = delay;
  }

  /** Ends both sockets with RST and throws away whatever has not passed. */
  void reset(String why) {
    up.discard();
    down.discard();
    abort(client);
    abort(server);
    leave(why);
  }

  private ToIntFunction<ByteBuf> scanner(boolean fromClient, Consumer<String> onUnreadable) {
    Conversation reading = conversation;
    if (reading == null) {
      return bytes -> {
        if (fromClient) {
          onClientBytes.accept(bytes);
        }
        return bytes.readableBytes();
      };
    }
    FrameReader.Sink sink =
        new FrameReader.Sink() {
          @Override
          public Decision frame(int type, int channel, ByteBuffer payload, int size) {
            if (!fromClient) {
              reading.fromBroker(type, channel, payload, size);
            } else if (!reading.fromClient(type, channel, payload, size)) {
              up.pause(Pause.AIM);
              return Decision.HOLD;
            }
            return flow(fromClient).paused() || gone ? Decision.PASS_AND_STOP : Decision.PASS;
          }

          @Override
          public void unreadable(String why) {
            onUnreadable.accept(why);
          }
        };
    FrameReader reader = new FrameReader(fromClient, sink);
    readersByFromClient.put(fromClient, reader);
    return reader::scan;
  }

  private Flow flow(boolean fromClient) {
    return fromClient ? up : down;
  }

  private List<Flow> flows(Direction direction) {
    return switch (direction) {
      case UP -> List.of(up);
      case DOWN -> List.of(down);
      case BOTH -> List.of(up, down);
    };
  }

  private void clientEnded() {
    if (!dropped) {
      down.discard();
      client
          .eventLoop()
          .schedule(
              () -> {
                closeAfterWrites(server);
                leave("the client closed the socket");
              },
              closeDelay.toNanos(),
              TimeUnit.NANOSECONDS);
    }
  }

  private void serverEnded() {
    if (!dropped) {
      up.discard();
      closeAfterWrites(client);
      leave("the server closed the socket");
    }
  }

  private void leave(String why) {
    if (!gone) {
      gone = true;
      if (conversation != null) {
        conversation.ended(why);
      }
      onGone.accept(this);
    }
  }

  private static void closeAfterWrites(@Nullable Channel channel) {
    if (channel != null) {
      channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
    }
  }

  static void abort(@Nullable Channel channel) {
    if (channel != null && channel.isOpen()) {
      channel.config().setOption(ChannelOption.SO_LINGER, 0);
      channel.close();
    }
  }
}
