package dev.harrier.harness.wire;

import dev.harrier.harness.process.Port;
import dev.harrier.harness.wire.tls.TlsServer;
import java.net.InetSocketAddress;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where a link listens for a server, and what a client meets there.
 *
 * @param address with port 0 for any free port
 * @param login prepares each new connection, before any of its bytes pass
 */
public record Entrance(InetSocketAddress address, @Nullable TlsServer tls, Consumer<Pipe> login) {
  static final Entrance PLAIN = new Entrance(Port.loopback(0), null, pipe -> {});
}
