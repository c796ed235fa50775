package dev.harrier.harness.wire;

import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;

/** Finds out when a port accepts connections. Confined to the relay's thread. */
public final class PortWatch {
  private static final long RETRY_MILLIS = 10;

  private final Relay relay;
  private final InetSocketAddress address;
  private final Runnable onOpen;
  private boolean open;

  /** Tells the newest series of tries from one that an earlier process could have answered. */
  private int series;

  /** It takes the port for closed, and does not try it until {@link #closed}. */
  public PortWatch(Relay relay, InetSocketAddress address, Runnable onOpen) {
    this.relay = relay;
    this.address = address;
    this.onOpen = onOpen;
  }

  public boolean isOpen() {
    return open;
  }

  /** The port is closed, or about to be. It is tried until it opens. */
  public void closed() {
    open = false;
    probe(++series);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for a probe.
  private void probe(int own) {
    ChannelFuture connecting = relay.connect(address, new ChannelInboundHandlerAdapter());
    connecting.addListener(
        done -> {
          connecting.channel().close();
          if (own != series) {
            return;
          }
          open = done.isSuccess();
          if (open) {
            onOpen.run();
          } else if (!relay.thread().isShuttingDown()) {
            relay.thread().schedule(() -> probe(own), RETRY_MILLIS, TimeUnit.MILLISECONDS);
          }
        });
  }
}
