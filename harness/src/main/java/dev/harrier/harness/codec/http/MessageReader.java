package dev.harrier.harness.codec.http;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Runs one of Netty's decoders, and stops exactly at the end of each message. The decoder is called
 * outside a pipeline, which would read on into the next message.
 */
final class MessageReader {
  private static final int LONGEST_HEAD = 128 << 10;
  private static final int PIECE_BYTES = 4 << 10;

  private interface Decoder {
    void decodeSome(ByteBuf bytes, List<Object> parts) throws Exception;
  }

  private static final class Requests extends HttpRequestDecoder implements Decoder {
    Requests() {
      super(config());
    }

    @Override
    public void decodeSome(ByteBuf bytes, List<Object> parts) throws Exception {
      decode(null, bytes, parts);
    }
  }

  private static final class Responses extends HttpResponseDecoder implements Decoder {
    private final BooleanSupplier answersHead;

    Responses(BooleanSupplier answersHead) {
      super(config());
      this.answersHead = answersHead;
    }

    @Override
    protected boolean isContentAlwaysEmpty(HttpMessage message) {
      return answersHead.getAsBoolean() || super.isContentAlwaysEmpty(message);
    }

    @Override
    public void decodeSome(ByteBuf bytes, List<Object> parts) throws Exception {
      decode(null, bytes, parts);
    }
  }

  private final Decoder decoder;

  /** A decoder leaves a line unread until it is whole. On the heap, this needs no release. */
  private final ByteBuf undecoded = Unpooled.buffer();

  private MessageReader(Decoder decoder) {
    this.decoder = decoder;
  }

  static MessageReader ofRequests() {
    return new MessageReader(new Requests());
  }

  static MessageReader ofResponses(BooleanSupplier answersHead) {
    return new MessageReader(new Responses(answersHead));
  }

  private static HttpDecoderConfig config() {
    return new HttpDecoderConfig()
        .setMaxInitialLineLength(LONGEST_HEAD)
        .setMaxHeaderSize(LONGEST_HEAD);
  }

  /** Passes on a message's parts. True if it read to the message's end, false if all the bytes. */
  boolean read(ByteBuf bytes, Consumer<HttpObject> receiver) {
    while (bytes.isReadable()) {
      undecoded.discardReadBytes();
      if (undecoded.readableBytes() > 2 * LONGEST_HEAD) {
        throw new IllegalArgumentException("not HTTP/1: a line has no end");
      }
      undecoded.writeBytes(bytes, Math.min(bytes.readableBytes(), PIECE_BYTES));
      int before;
      do {
        before = undecoded.readableBytes();
        if (decodeSome(receiver)) {
          bytes.readerIndex(bytes.readerIndex() - undecoded.readableBytes());
          undecoded.clear();
          return true;
        }
      } while (undecoded.isReadable() && undecoded.readableBytes() < before);
    }
    return false;
  }

  private boolean decodeSome(Consumer<HttpObject> receiver) {
    List<Object> parts = new ArrayList<>();
    try {
      decoder.decodeSome(undecoded, parts);
      for (Object part : parts) {
        if (!(part instanceof HttpObject http) || http.decoderResult().isFailure()) {
          // The decoder's own words may quote a header, and so a credential.
          throw new IllegalArgumentException("not HTTP/1");
        }
        receiver.accept(http);
      }
      return parts.stream().anyMatch(LastHttpContent.class::isInstance);
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalArgumentException("not HTTP/1", e);
    } finally {
      parts.forEach(ReferenceCountUtil::release);
    }
  }
}
