package dev.harrier.harness.wire;

import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.ToxicProxy;
import dev.harrier.harness.stack.Toxics;
import dev.harrier.harness.stack.Toxiproxy;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The way from a listener to its server: through Toxiproxy, or straight. */
final class Upstream implements AutoCloseable {
  private final Endpoint server;
  private final @Nullable Toxiproxy toxiproxy;
  private final List<ToxicProxy> frozen = new ArrayList<>();
  private volatile @Nullable ToxicProxy proxy;
  private @Nullable ToxicProxy spare;
  private @Nullable ToxicProxy retired;

  Upstream(Endpoint server, @Nullable Toxiproxy toxiproxy) {
    this.server = server;
    this.toxiproxy = toxiproxy;
    this.proxy = toxiproxy == null ? null : toxiproxy.open(server);
  }

  /** Where a new connection goes. Never blocks for long: the relay's thread calls it. */
  synchronized InetSocketAddress address() {
    return proxy == null ? server.address() : proxy.address();
  }

  /** Opens the proxy that {@link #switchProxy} will need, which is too slow to do while aiming. */
  void prepareSpare() {
    if (toxiproxy != null) {
      ToxicProxy opened = toxiproxy.open(server);
      ToxicProxy unused;
      synchronized (this) {
        unused = spare;
        spare = opened;
      }
      if (unused != null) {
        unused.close();
      }
    }
  }

  /** Sends new connections through the spare proxy. */
  synchronized void switchProxy() {
    if (proxy != null && spare != null) {
      frozen.add(proxy);
      retired = proxy;
      proxy = spare;
      spare = null;
    }
  }

  /** Freezes the proxy that {@link #switchProxy} replaced, and tells whether there was one. */
  boolean freezeRetired(ToxicProxy.Direction direction) {
    ToxicProxy left;
    synchronized (this) {
      left = retired;
      retired = null;
    }
    if (left != null) {
      left.freeze(direction);
    }
    return left != null;
  }

  /** Shapes the proxy that new connections take, and tells whether there is one. */
  boolean shape(Toxics shape) {
    ToxicProxy present = proxy;
    if (present != null) {
      present.shape(shape);
    }
    return present != null;
  }

  void closeFrozen() {
    List<ToxicProxy> closing;
    synchronized (this) {
      closing = List.copyOf(frozen);
      frozen.clear();
    }
    closing.forEach(ToxicProxy::close);
  }

  @Override
  public void close() {
    synchronized (this) {
      Stream.of(proxy, spare).filter(Objects::nonNull).forEach(frozen::add);
      proxy = null;
      spare = null;
    }
    closeFrozen();
  }
}
