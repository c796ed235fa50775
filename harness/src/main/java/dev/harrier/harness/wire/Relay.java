package dev.harrier.harness.wire;

import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.process.Port;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Toxiproxy;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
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
  private final List<Link> links = new CopyOnWriteArrayList<>();
  private final MessageProgress progress = new MessageProgress();
  private int connections;

  /** Without Toxiproxy the relay carries the faults itself. */
  public Relay(Recorder recorder, Identifier identifier, @Nullable Toxiproxy toxiproxy) {
    this.recorder = recorder;
    this.identifier = identifier;
    this.toxiproxy = toxiproxy;
  }

  /** Listens on behalf of one instance, once for each broker node, and reads its frames. */
  public Link brokerLink(String instance, List<Endpoint> nodes, Predicate<String> workQueues) {
    return link(instance, nodes, workQueues);
  }

  /** For a client to which every queue is a work queue. */
  public Link brokerLink(String instance, List<Endpoint> nodes) {
    return link(instance, nodes, queue -> true);
  }

  /**
   * Listens on behalf of one instance, once for each store. The bytes are only searched for ids.
   */
  public Link storeLink(String instance, List<Endpoint> stores) {
    return link(instance, stores, null);
  }

  /** Listens for one more broker, which is outside Toxiproxy's reach, and returns the address. */
  public InetSocketAddress extend(Link link, Endpoint broker) {
    return link.listenFor(new Route(broker, null));
  }

  public MessageProgress progress() {
    return progress;
  }

  @Override
  public void close() {
    try {
      links.forEach(link -> link.network().reset());
      links.forEach(link -> link.network().closeRoutes());
    } finally {
      loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }
  }

  private Link link(
      String instance, List<Endpoint> servers, @Nullable Predicate<String> workQueues) {
    Link link = new Link(this, instance, workQueues);
    links.add(link);
    servers.forEach(server -> link.listenFor(new Route(server, toxiproxy)));
    return link;
  }

  InetSocketAddress listen(Consumer<Channel> onAccept) {
    Channel listener =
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
            .bind(Port.loopback(0))
            .syncUninterruptibly()
            .channel();
    return (InetSocketAddress) listener.localAddress();
  }

  /** Runs on the relay's thread, which must never block, and waits for the result. */
  <T> T call(Callable<T> work) {
    return loop.submit(work).syncUninterruptibly().getNow();
  }

  void run(Runnable work) {
    if (loop.next().inEventLoop()) {
      work.run(); // An aimed fault is acting.
    } else {
      loop.submit(work).syncUninterruptibly();
    }
  }

  Recorder recorder() {
    return recorder;
  }

  int nextConnection() {
    return ++connections;
  }

  Identifier identifier() {
    return identifier;
  }
}
