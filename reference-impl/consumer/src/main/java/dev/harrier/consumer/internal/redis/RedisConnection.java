package dev.harrier.consumer.internal.redis;

import dev.harrier.consumer.internal.settings.HostLookup;
import dev.harrier.consumer.internal.settings.Tls;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.util.IOUtils;

/**
 * A Jedis over a socket that the library opens, so that it follows a host name that has moved and
 * can be closed from any thread. It has that one socket for life, and never reconnects.
 */
public final class RedisConnection extends Jedis {
  /** Lies below TLS, if there is any. */
  private final Socket plain;

  private RedisConnection(Socket plain, Socket outermost, RedisConfig config) {
    super(() -> outermost, config);
    this.plain = plain;
  }

  /** Connects and logs in, or throws one of Jedis's exceptions. */
  static RedisConnection open(RedisConfig config) {
    Socket plain = null;
    try {
      plain = connect(config);
      Socket outermost =
          config.usesTls()
              ? new Tls(null, null).secure(plain, config.url().host(), config.port())
              : plain;
      return new RedisConnection(plain, outermost, config);
    } catch (IOException e) {
      IOUtils.closeQuietly(plain);
      throw new JedisConnectionException(e);
    } catch (RuntimeException e) {
      IOUtils.closeQuietly(plain);
      throw e;
    }
  }

  /** Tries each of the host's addresses in turn. */
  private static Socket connect(RedisConfig config) throws IOException {
    IOException first = null;
    for (InetAddress address : HostLookup.addressesOf(config.url().host())) {
      Socket socket = new Socket();
      try {
        socket.setKeepAlive(true);
        socket.setTcpNoDelay(true);
        // Closing discards what is unsent, so a call that was given up cannot arrive later.
        socket.setSoLinger(true, 0);
        socket.setSoTimeout(RedisConfig.TIMEOUT_MILLIS);
        socket.connect(new InetSocketAddress(address, config.port()), RedisConfig.TIMEOUT_MILLIS);
        return socket;
      } catch (IOException e) {
        IOUtils.closeQuietly(socket);
        first = first == null ? e : first;
      }
    }
    throw new IOException("cannot connect", first);
  }

  /** Frees a thread that is reading or writing. Jedis's own close would wait to flush first. */
  public void sever() {
    IOUtils.closeQuietly(plain);
  }
}
