package dev.harrier.harness.codec.http;

import static dev.harrier.harness.codec.Conversation.CUT;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.codec.CodecContract;
import dev.harrier.harness.codec.Conversation;
import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Request;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpCodecTest extends CodecContract {
  private static final String STATUS = "H" + CUT + "TTP/1.1 ";
  private static final String OK = STATUS + "200 OK\r\nContent-Length: 2\r\n\r\nok";
  private static final String CHUNKS =
      "Transfer-Encoding: chunked\r\n\r\n2;x=y\r\nab\r\n1\r\n\n\r\n0\r\nSum: 1\r\n\r\n";
  private static final String GET = "GET /a HTTP/1.1\r\nHost: h\r\n\r\n";

  @Override
  protected ExchangeCodec codec() {
    return new HttpCodec(Conversation.LABELS);
  }

  @Override
  protected Conversation requestWith(String value) {
    return new Conversation("one")
        .client("POST / HTTP/1.1\r\nContent-Length: " + value.length() + "\r\n\r\n" + value);
  }

  @Override
  protected List<Conversation> conversations() {
    return List.of(
        new Conversation("a pipeline")
            .client(
                "POST /charge HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}" + CUT + "\r\n" + GET + CUT,
                "POST /charge",
                "GET /a")
            .server(OK + OK, "POST /charge", "GET /a"),
        new Conversation("chunks")
            .client("PUT /b HTTP/1.1\r\n" + CHUNKS + CUT + GET + CUT, "PUT /b", "GET /a")
            .server(STATUS + "200 OK\r\n" + CHUNKS + OK, "PUT /b", "GET /a"),
        new Conversation("100 Continue")
            .client("PUT /b HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\n")
            .server("HTTP/1.1 100 Continue\r\n\r\n")
            .client("x" + CUT, "PUT /b")
            .server(OK, "PUT /b"),
        new Conversation("100 Continue that the client does not wait for")
            .client(
                "PUT /b HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\nx" + CUT,
                "PUT /b")
            .server("HTTP/1.1 100 Continue\r\n\r\n" + OK, "PUT /b"),
        new Conversation("responses without a body")
            .client("HEAD /h HTTP/1.1\r\n\r\n" + CUT, "HEAD /h")
            .server(STATUS + "200 OK\r\nContent-Length: 50\r\n\r\n", "HEAD /h")
            .client((GET + CUT).repeat(3), "GET /a", "GET /a", "GET /a")
            .server(STATUS + "204 No Content\r\n\r\n", "GET /a")
            .server(STATUS + "304 Same\r\nContent-Length: 9\r\n\r\n" + OK, "GET /a", "GET /a"),
        new Conversation("a body that ends at close")
            .client("GET /a HTTP/1.0\r\n\r\n" + CUT, "GET /a")
            .server("H" + CUT + "TTP/1.0 200 OK\r\n\r\nHTTP/1.1 200 OK\r\n\r\n", "GET /a"),
        new Conversation("an upgrade that is declined")
            .client(
                "GET /a HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: h2c\r\n\r\n" + CUT, "GET /a")
            .server(OK, "GET /a")
            .client(GET + CUT, "GET /a")
            .server(OK, "GET /a"));
  }

  @Override
  protected List<Conversation> unreadable() {
    return List.of(
        new Conversation("HTTP/2").client("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"),
        new Conversation("a tunnel").client("CONNECT h:443 HTTP/1.1\r\n\r\n"),
        new Conversation("an endless line").client("GET /" + "a".repeat(140_000)),
        new Conversation("an upgrade")
            .client(GET)
            .server("HTTP/1.1 101 Go\r\nUpgrade: h2c\r\n\r\n"),
        new Conversation("a response before the body")
            .client("PUT /b HTTP/1.1\r\nContent-Length: 1\r\n\r\n")
            .server("HTTP/1.1 200 OK\r\n\r\n"));
  }

  @ParameterizedTest
  @CsvSource({
    "/orders/100000001?key=secret, GET /orders/ID",
    "http://user:secret@host:80/v1/a, GET /v1/a",
    "http://user:secret@host?a, GET /",
    "/users/ann%40example.com/cart;session=secret, GET /users/*/cart",
    "/100%, GET /*%"
  })
  void labelsHoldOnlyThePath(String target, String label) {
    assertThat(
            new Conversation("one").client("GET " + target + " HTTP/1.1\r\n\r\n").requests(codec()))
        .map(Request::label)
        .containsExactly(label);
  }

  @Test
  void theTextHasTheTargetTheHeadersAndTheBody() {
    String request =
        "POST /a?id=%22100000001 HTTP/1.1\r\nKey: 100000002\r\nTransfer-Encoding: chunked\r\n"
            + "Content-Type: application/x-www-form-urlencoded\r\n\r\n"
            + "7\r\n%221000\r\n5\r\n00003\r\n0\r\n\r\n";

    assertThat(new Conversation("one").client(request).requests(codec()).get(0).text())
        .contains("\"100000001 ", " 100000002 ", "\"100000003");
  }

  @Test
  void anInterimResponseThatWasNotAskedForIsNoReply() {
    String hints = "HTTP/1.1 103 Early Hints\r\n\r\n";
    Conversation hinted = new Conversation("hints").client(GET).server(hints + OK, "GET /a");

    assertThat(hinted.play(codec()).get(1).offset()).isEqualTo(hints.length() + 1);
  }

  @Test
  void theErrorReplyIsAWholeResponse() {
    assertThat(new String(codec().errorReply().orElseThrow(), US_ASCII))
        .startsWith("HTTP/1.1 503 ")
        .contains("\r\nConnection: close\r\n")
        .endsWith("\r\nContent-Length: 0\r\n\r\n");
  }
}
