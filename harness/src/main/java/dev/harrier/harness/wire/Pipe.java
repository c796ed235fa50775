package dev.harrier.harness.wire;

import dev.harrier.harness.stack.ToxicProxy.Direction;
import dev.harrier.harness.wire.Flow.Pause;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.socket.DuplexChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslHandler;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One relayed connection: two sockets and a flow each way. Confined to the relay's thread. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
public final class Pipe {
  private final int number;
  private final Channel client;
  private final List<ChannelHandler> serverFilters = new ArrayList<>();
  private final Flow up;
  private final Flow down;
  private final Protocol.Tracker tracker;
  private final Consumer<Pipe> onEnd;
  private @Nullable Channel server;
  private boolean startWaits;
  private boolean dropped;
  private boolean closedAtServer;
  private boolean ended;
  private Duration requestDelay = Duration.ZERO;

  Pipe(int number, Channel client, Protocol protocol, Consumer<Pipe> onEnd) {
    this.number = number;
    this.client = client;
    this.onEnd = onEnd;
    this.tracker = protocol.track(this);
    this.up =
        new Flow(
            bytes -> tracker.scan(true, bytes),
            () -> requestDelay.isZero() || tracker.consumes() ? Duration.ZERO : requestDelay,
            () -> passHalfClose(server),
            this::clientEnded,
            () -> flow(false).pump());
    this.down =
        new Flow(
            bytes -> tracker.scan(false, bytes),
            () -> Duration.ZERO,
            () -> passHalfClose(client),
            this::serverEnded,
            () -> flow(true).pump());
  }

  void connect(InetSocketAddress upstream) {
    client.config().setOption(ChannelOption.ALLOW_HALF_CLOSURE, tracker.allowsHalfClose());
    client.pipeline().addLast(up);
    ChannelFuture connecting =
        new Bootstrap()
            .group(client.eventLoop())
            .channel(NioSocketChannel.class)
            .option(ChannelOption.AUTO_READ, false)
            // A failed write must not throw away what the peer sent before it closed.
            .option(ChannelOption.AUTO_CLOSE, false)
            .option(ChannelOption.ALLOW_HALF_CLOSURE, tracker.allowsHalfClose())
            .handler(down)
            .connect(upstream);
    server = connecting.channel();
    connecting.addListener(
        (ChannelFutureListener)
            done -> {
              if (done.isSuccess()) {
                serverFilters.forEach(done.channel().pipeline()::addFirst);
                startWaits = true;
                start();
              } else {
                reset("the server refused the connection");
              }
            });
  }

  /** The relay answers a TLS handshake itself, and must not do so while a fault holds the bytes. */
  private void start() {
    if (startWaits
        && server != null
        && (tlsOf(client) == null || !(up.paused() || down.paused()))) {
      startWaits = false;
      up.connect(client, server);
      down.connect(server, client);
    }
  }

  /** What the ledger knows this connection by. */
  public int number() {
    return number;
  }

  public Protocol.Tracker tracker() {
    return tracker;
  }

  /** Whether a fault has just stopped one direction, so that no more of its bytes may pass. */
  public boolean stopped(boolean fromClient) {
    return flow(fromClient).paused() || ended;
  }

  /** Whether it is open and not dropped. */
  boolean live() {
    return !dropped && !ended;
  }

  boolean dropped() {
    return dropped;
  }

  /** Whether it is dropped, and the server may still count it as open. */
  boolean lingering() {
    return dropped && !closedAtServer;
  }

  boolean holdsClientBytes() {
    return up.holdsBytes();
  }

  /** Puts a handler before what is written to the client. Only for use between two exchanges. */
  public void filterToClient(ChannelOutboundHandlerAdapter filter) {
    ChannelHandlerContext tls = tlsOf(client);
    if (tls == null) {
      client.pipeline().addFirst(filter);
    } else {
      client.pipeline().addAfter(tls.name(), null, filter);
    }
  }

  /** Puts a handler before what is written to the server. Only before the pipe connects. */
  public void filterToServer(ChannelHandler filter) {
    serverFilters.add(filter);
  }

  /** Only for use between two exchanges. */
  public void sendToServer(ByteBuf frame) {
    Objects.requireNonNull(server).writeAndFlush(frame);
  }

  public void pause(Pause reason, Direction direction) {
    flows(direction).forEach(flow -> flow.pause(reason));
  }

  void resume(Pause reason) {
    resume(reason, Direction.BOTH);
  }

  void resume(Pause reason, Direction direction) {
    flows(direction).forEach(flow -> flow.resume(reason));
    start();
  }

  /** Stops the flow and, for good, keeps each side from learning that the other has closed. */
  void drop(Direction direction) {
    dropped = true;
    pause(Pause.DROP, direction);
    tracker.cutOff(direction);
  }

  /** Closes the server's side of a dropped connection. The client still hears nothing. */
  void closeAtServer() {
    closedAtServer = true;
    down.discard();
    abort(server);
  }

  void delayRequests(Duration delay) {
    requestDelay = delay;
  }

  /**
   * Lets nothing more pass than has been scanned, and closes the server's side after a time in
   * which it can work through that.
   */
  void abandon(Duration closeDelay) {
    dropped = true;
    pause(Pause.DROP, Direction.BOTH);
    up.discard();
    down.discard();
    client
        .eventLoop()
        .schedule(
            () -> {
              closeAfterWrites(server);
              abort(client);
              end("its process was killed");
            },
            closeDelay.toNanos(),
            TimeUnit.NANOSECONDS);
  }

  /** Sends the client these bytes after those that have been scanned, and ends the connection. */
  public void answerAndClose(byte[] reply) {
    client
        .eventLoop()
        .execute(
            () -> {
              up.discard();
              down.discard();
              client.write(Unpooled.wrappedBuffer(reply));
              // What the client has sent must be read, or the close would be a reset that hides the
              // reply.
              client.config().setAutoRead(true);
              closeAfterWrites(client);
              abort(server);
              end("closed by the harness");
            });
  }

  /** Ends both sockets with RST and throws away whatever has not passed. */
  public void reset(String why) {
    up.discard();
    down.discard();
    abort(client);
    abort(server);
    end(why);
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

  /** The other direction stays open, since a reply may still come. */
  private void passHalfClose(@Nullable Channel to) {
    if (!dropped && to instanceof DuplexChannel socket) {
      socket.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(written -> socket.shutdownOutput());
    }
  }

  private void clientEnded() {
    if (!dropped) {
      down.discard();
      closeAfterWrites(server);
      end("the client closed the socket");
    }
  }

  private void serverEnded() {
    if (!dropped) {
      up.discard();
      closeAfterWrites(client);
      end("the server closed the socket");
    }
  }

  private void end(String why) {
    if (!ended) {
      ended = true;
      tracker.ended(why);
      onEnd.accept(this);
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
      // Closing beneath TLS sends no close_notify, which would make the end look orderly.
      ChannelHandlerContext tls = tlsOf(channel);
      (tls == null ? channel : tls).close();
    }
  }

  private static @Nullable ChannelHandlerContext tlsOf(Channel channel) {
    return channel.pipeline().context(SslHandler.class);
  }
}
