package dev.harrier.harness.codec.http;

import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.codec.Request;
import dev.harrier.harness.codec.RequestText;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One request, from its head until its response ends. */
final class Exchange {
  private static final Pattern METHOD = Pattern.compile("(?!CONNECT$)[A-Z_-]{1,20}");
  private static final Pattern NOT_PATH = Pattern.compile("^\\w+://[^/?#]*|;[^/?#]*|(?s:[?#].*)");
  private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");

  private final String label;
  private final boolean isHead;
  private final boolean isForm;
  private final RequestText text = new RequestText();
  private boolean expectsContinue;
  private boolean answered;
  private @Nullable Request request;

  Exchange(HttpRequest head, Labels labels) {
    String method = head.method().name();
    if (head.protocolVersion().majorVersion() != 1 || !METHOD.matcher(method).matches()) {
      throw new IllegalArgumentException("not HTTP/1, or a tunnel");
    }
    String path = unescape(NOT_PATH.matcher(head.uri()).replaceAll(""));
    label = Labels.shorten(method + " " + labels.mask(path.isEmpty() ? "/" : path), Labels.LONGEST);
    isHead = head.method().equals(HttpMethod.HEAD);
    isForm = head.headers().get(HttpHeaderNames.CONTENT_TYPE, "").contains("form-urlencoded");
    expectsContinue = HttpUtil.is100ContinueExpected(head);
    text.add(unescape(head.uri()));
    head.headers().forEach(header -> text.add(header.getKey()).add(header.getValue()));
  }

  /** Unlike a URL decoder, this accepts a stray percent sign, as servers do. */
  private static String unescape(String escaped) {
    return ESCAPE
        .matcher(escaped)
        .replaceAll(
            hex ->
                Matcher.quoteReplacement(
                    Character.toString(HexFormat.fromHexDigits(hex.group(1)))));
  }

  void readBody(ByteBuf part) {
    text.read(part, part.readableBytes());
  }

  Request endRequest() {
    request = new Request(label, isForm ? unescape(text.toString()) : text.toString(), false);
    return request;
  }

  Request answer() {
    if (request == null) {
      // Keeping the request's last byte back would not have stopped this server from acting.
      throw new IllegalStateException("the server answered before the request ended");
    }
    answered = true;
    return request;
  }

  void continued() {
    expectsContinue = false;
  }

  boolean expectsInterimResponse() {
    return expectsContinue || request == null;
  }

  boolean isAnswered() {
    return answered;
  }

  boolean isHead() {
    return isHead;
  }
}
