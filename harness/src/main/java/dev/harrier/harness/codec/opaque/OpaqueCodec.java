package dev.harrier.harness.codec.opaque;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Request;
import dev.harrier.harness.codec.Unanswered;
import io.netty.buffer.ByteBuf;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes each burst of bytes from the client for a request, and the server's next burst for its
 * reply. The first byte of each is the decisive one, since nothing tells where it ends. Not every
 * request has a reply, so bytes that name another message begin a new burst too.
 */
public final class OpaqueCodec implements ExchangeCodec {
  private final Function<String, Set<Integer>> idsIn;
  private final Deque<Request> unanswered = new ArrayDeque<>();
  private Set<Integer> named = Set.of();

  /** What is left of the bytes that began the last burst. */
  private int rest;

  /** The function finds the run's messages in a text. */
  public OpaqueCodec(Function<String, Set<Integer>> idsIn) {
    this.idsIn = idsIn;
  }

  @Override
  public @Nullable Request readRequest(ByteBuf bytes) {
    int known = Math.min(rest, bytes.readableBytes());
    rest -= known;
    int length = bytes.skipBytes(known).readableBytes();
    String text =
        bytes.toString(bytes.readerIndex(), Math.min(length, Request.MOST_TEXT), ISO_8859_1);
    Set<Integer> ids = idsIn.apply(text);
    if (length == 0 || (!unanswered.isEmpty() && named.containsAll(ids))) {
      bytes.skipBytes(length);
      return null;
    }
    bytes.skipBytes(1);
    rest = length - 1;
    named = ids;
    // Only its length tells one burst without an id, such as a commit, from another, such as a
    // ping.
    var request = new Request(ids.isEmpty() ? length + " bytes" : "bytes with ID", text, false);
    Unanswered.add(unanswered, request);
    return request;
  }

  @Override
  public List<Request> readReply(ByteBuf bytes) {
    List<Request> answered = List.copyOf(unanswered);
    unanswered.clear();
    bytes.skipBytes(answered.isEmpty() ? bytes.readableBytes() : 1);
    return answered;
  }
}
