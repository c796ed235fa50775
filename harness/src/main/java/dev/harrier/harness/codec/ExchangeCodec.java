package dev.harrier.harness.codec;

import io.netty.buffer.ByteBuf;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one connection's bytes into requests and their replies, however the bytes are split. It only
 * reads: its caller forwards the same bytes.
 *
 * <p>Each read stops after a <em>decisive byte</em>, without which the peer cannot act. A fault
 * holds a request or a reply by keeping back at least that byte.
 *
 * <p>A codec throws any {@link RuntimeException} on bytes that are not its protocol, and is then
 * not called again. It must not block, and must keep a bounded amount of any message.
 */
public interface ExchangeCodec {
  /**
   * Reads the client's bytes up to the decisive byte of the next request, or else all of them.
   *
   * @return null if all were read. Handshakes, logins and pings are read, and never returned.
   */
  @Nullable Request readRequest(ByteBuf bytes);

  /**
   * Reads the server's bytes up to the decisive byte of the next reply, or else all of them. By
   * then the server has applied the request.
   *
   * @return empty if all were read; otherwise the request that is answered, and after it any that
   *     will now get no reply of their own
   */
  List<Request> readReply(ByteBuf bytes);

  /**
   * A whole reply that says "unavailable, try again", after which the connection is closed. Only
   * for a protocol in which a reply's first byte is its decisive one.
   */
  default Optional<byte[]> errorReply() {
    return Optional.empty();
  }
}
