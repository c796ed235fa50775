package dev.harrier.harness.codec.http;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.codec.Request;
import dev.harrier.harness.codec.Unanswered;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * HTTP/1.1 and 1.0. A request's decisive byte is its last. A reply's is the first of the final
 * response, since a client may act on the status without reading the body.
 */
public final class HttpCodec implements ExchangeCodec {
  private static final int STATUS_OFFSET = "HTTP/1.1 ".length();
  private static final String UNAVAILABLE =
      "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";

  private final Labels labels;
  private final Deque<Exchange> unanswered = new ArrayDeque<>();
  private final MessageReader requests = MessageReader.ofRequests();
  private final MessageReader responses =
      MessageReader.ofResponses(() -> unanswered.getFirst().isHead());
  private boolean inRequest;

  /** Counts no further than the first digit of the status. */
  private int responseBytesRead;

  private boolean interim;

  public HttpCodec(Labels labels) {
    this.labels = labels;
  }

  @Override
  public @Nullable Request readRequest(ByteBuf bytes) {
    if (!inRequest) {
      if (!skipEmptyLines(bytes)) {
        return null;
      }
      byte first = bytes.getByte(bytes.readerIndex());
      if (first < 'A' || first > 'Z') {
        throw new IllegalArgumentException("not HTTP/1: a request starts with byte " + first);
      }
    }
    inRequest = !requests.read(bytes, this::readRequestPart);
    return inRequest ? null : unanswered.getLast().endRequest();
  }

  private void readRequestPart(HttpObject part) {
    if (part instanceof HttpRequest head) {
      Unanswered.add(unanswered, new Exchange(head, labels));
    }
    if (part instanceof HttpContent body) {
      unanswered.getLast().readBody(body.content());
    }
  }

  @Override
  public List<Request> readReply(ByteBuf bytes) {
    while (responseBytesRead == 0 ? skipEmptyLines(bytes) : bytes.isReadable()) {
      Exchange oldest = unanswered.peekFirst();
      if (oldest == null || (responseBytesRead == 0 && bytes.getByte(bytes.readerIndex()) != 'H')) {
        throw new IllegalStateException("not a response to an HTTP/1 request");
      }
      if (responseBytesRead <= STATUS_OFFSET) {
        boolean decisive = !oldest.isAnswered() && isFinal(bytes, oldest);
        responses.read(bytes.readSlice(1), this::readResponsePart);
        responseBytesRead++;
        if (decisive) {
          return List.of(oldest.answer());
        }
      } else if (responses.read(bytes, this::readResponsePart)) {
        responseBytesRead = 0;
        if (interim) {
          oldest.continued();
        } else {
          unanswered.removeFirst();
        }
      }
    }
    return List.of();
  }

  /**
   * Looks ahead to the status. If that has not come yet, the response is taken to be final unless
   * the client asked for an interim one.
   */
  private boolean isFinal(ByteBuf bytes, Exchange exchange) {
    int ahead = STATUS_OFFSET - responseBytesRead;
    return ahead < bytes.readableBytes()
        ? bytes.getByte(bytes.readerIndex() + ahead) != '1'
        : !exchange.expectsInterimResponse();
  }

  private void readResponsePart(HttpObject part) {
    if (part instanceof HttpResponse head) {
      if (head.status().equals(HttpResponseStatus.SWITCHING_PROTOCOLS)) {
        throw new IllegalStateException("the connection has left HTTP/1");
      }
      interim = head.status().code() / 100 == 1;
      if (!interim && !unanswered.getFirst().isAnswered()) {
        throw new IllegalArgumentException("not HTTP/1: a malformed status");
      }
    }
  }

  /** Returns whether any bytes are left. */
  private static boolean skipEmptyLines(ByteBuf bytes) {
    int first = bytes.forEachByte(next -> next == '\r' || next == '\n');
    bytes.readerIndex(first < 0 ? bytes.writerIndex() : first);
    return first >= 0;
  }

  @Override
  public Optional<byte[]> errorReply() {
    return Optional.of(UNAVAILABLE.getBytes(US_ASCII));
  }
}
