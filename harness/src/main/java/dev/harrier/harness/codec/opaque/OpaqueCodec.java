package dev.harrier.harness.codec.opaque;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Request;
import io.netty.buffer.ByteBuf;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes each burst of bytes from the client for a request, and the server's next burst for its
 * reply. The first byte of each is the decisive one, since nothing tells where it ends.
 */
public final class OpaqueCodec implements ExchangeCodec {
  private final Predicate<String> hasId;
  private @Nullable Request unanswered;

  /** The predicate tells whether a text has the id of one of the run's messages. */
  public OpaqueCodec(Predicate<String> hasId) {
    this.hasId = hasId;
  }

  @Override
  public @Nullable Request readRequest(ByteBuf bytes) {
    if (unanswered != null) {
      bytes.skipBytes(bytes.readableBytes());
      return null;
    }
    int length = bytes.readableBytes();
    String text =
        bytes.toString(bytes.readerIndex(), Math.min(length, Request.MOST_TEXT), ISO_8859_1);
    bytes.skipBytes(1);
    // Only its length tells one burst without an id, such as a commit, from another, such as a
    // ping.
    unanswered = new Request(hasId.test(text) ? "bytes with ID" : length + " bytes", text, false);
    return unanswered;
  }

  @Override
  public List<Request> readReply(ByteBuf bytes) {
    Request answered = unanswered;
    unanswered = null;
    bytes.skipBytes(answered == null ? bytes.readableBytes() : 1);
    return answered == null ? List.of() : List.of(answered);
  }
}
