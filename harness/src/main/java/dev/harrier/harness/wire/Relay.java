package dev.harrier.harness.wire;

import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Toxiproxy;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The proxy that every subject connects through. One thread carries all of its connections, so a
 * fault that reacts to a frame acts before any other byte moves, on any connection.
 */
public final class Relay implements AutoCloseable {
  @SuppressWarnings("deprecation") // Its successor is missing from Netty 4.1.
  private final EventLoopGroup loop =
      new NioEventLoopGroup(1, new DefaultThreadFactory("harrier-relay", true));

  private final Recorder recorder;
  private final Identifier identifier;
  private final @Nullable Toxiproxy toxiproxy;
  private final Set<Network> networks = new CopyOnWriteArraySet<>();
  private final MessageProgress progress = new MessageProgress();
  private final ExchangeTap tap;
  private int connections;

  /** Without Toxiproxy the relay carries the faults itself. */
  public Relay(Recorder recorder, Identifier identifier, @Nullable Toxiproxy toxiproxy) {
    this.recorder = recorder;
    this.identifier = identifier;
    this.toxiproxy = toxiproxy;
    this.tap = new ExchangeTap(identifier, progress);
  }

  public ExchangeTap tap() {
    return tap;
  }

  public MessageProgress progress() {
    return progress;
  }

  @Override
  public void close() {
    try {
      networks.forEach(Network::reset);
      networks.forEach(Network::closeUpstreams);
    } finally {
      loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }
  }

  /** Opens a way to a server, which closes with the relay. */
  Upstream upstream(Endpoint server, boolean proxied, Network network) {
    networks.add(network);
    Upstream upstream = new Upstream(server, proxied ? toxiproxy : null);
    network.add(upstream);
    return upstream;
  }

  InetSocketAddress listen(InetSocketAddress address, Consumer<Channel> onAccept)
      throws IOException {
    ChannelFuture listener =
        new ServerBootstrap()
            .group(loop)
            .channel(NioServerSocketChannel.class)
            .childOption(ChannelOption.AUTO_READ, false)
            .childOption(ChannelOption.AUTO_CLOSE, false)
            .childHandler(
                new ChannelInitializer<Channel>() {
                  @Override
                  protected void initChannel(Channel client) {
                    onAccept.accept(client);
                  }
                })
            .bind(address)
            .awaitUninterruptibly();
    if (!listener.isSuccess()) {
      throw new IOException(listener.cause().getMessage(), listener.cause());
    }
    return (InetSocketAddress) listener.channel().localAddress();
  }

  /** Runs on the relay's thread, which must never block, and waits for the result. */
  public <T> T call(Supplier<T> work) {
    // An aimed fault is on that thread already.
    return loop.next().inEventLoop()
        ? work.get()
        : loop.submit(work::get).syncUninterruptibly().getNow();
  }

  public void run(Runnable work) {
    call(
        () -> {
          work.run();
          return true;
        });
  }

  public Recorder recorder() {
    return recorder;
  }

  /** Opens a connection of the harness's own, whose handler runs on the relay's thread. */
  public ChannelFuture connect(InetSocketAddress address, ChannelHandler handler) {
    return new Bootstrap()
        .group(loop)
        .channel(NioSocketChannel.class)
        .handler(handler)
        .connect(address);
  }

  /** The relay's thread, for work that is not waited for. */
  public EventLoop thread() {
    return loop.next();
  }

  /** Only on the relay's thread. */
  public int nextConnection() {
    return ++connections;
  }

  public Identifier identifier() {
    return identifier;
  }
}
