package dev.harrier.harness.effect;

import static dev.harrier.harness.effect.Effects.idsIn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpEffectsTest {
  private static final HttpClient CLIENT = HttpClient.newHttpClient();

  @TempDir Path scratch;

  private EffectSource serve(String spec) throws IOException {
    return new HttpEffects(Effects.spec(HttpEffects.Spec.class, spec), scratch, List.of());
  }

  private static String call(
      EffectSource source, String method, String path, String body, String key) throws Exception {
    var request =
        HttpRequest.newBuilder(URI.create(source.placeholders().get("effects.url") + path))
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    if (!key.isEmpty()) {
      request.header("x-key", key);
    }
    return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString()).body();
  }

  @Test
  void callsThatShareAKeyCountOnce() throws Exception {
    try (EffectSource source = serve("{idempotency-key: X-Key}")) {
      for (String idAndKey : List.of("a:1", "a:1", "b:2", "b:3", "c:", "c:", "d:1")) {
        call(source, "POST", "/", idAndKey.substring(0, 1), idAndKey.substring(2));
      }

      assertThat(idsIn(source)).containsExactly("a", "b", "b", "c", "c").isEqualTo(idsIn(source));
      assertThat(source.progress()).isEqualTo(5);
    }
  }

  @Test
  void anUndeclaredKeyHidesNothing() throws Exception {
    try (EffectSource source = serve("{header: X-Key}")) {
      call(source, "POST", "/", "", "a");
      call(source, "POST", "/", "", "a");

      assertThat(idsIn(source)).containsExactly("a", "a");
    }
  }

  @Test
  void readsAndOtherPathsAreAnsweredAndNotCounted() throws Exception {
    try (EffectSource source = serve("{path: '/orders/(\\w+)/ship', reply: '{\"ok\": true}'}")) {
      assertThat(call(source, "POST", "/token", "", "")).isEqualTo("{\"ok\": true}");
      call(source, "GET", "/orders/a/ship", "", "");
      call(source, "PUT", "/orders/b/ship", "{}", "");

      assertThat(idsIn(source)).containsExactly("b");
    }
  }

  @Test
  void aCallWithoutAnIdMakesTheSourceUnreadable() throws Exception {
    try (EffectSource source = serve("{pointer: /id}")) {
      call(source, "POST", "/charges", "{}", "");

      assertThatThrownBy(() -> idsIn(source))
          .hasMessageContaining("POST /charges has no id at /id");
    }
  }

  @Test
  void aCallCutOffByACrashIsNoEffect() throws Exception {
    try (EffectSource source = serve("{}")) {
      URI url = URI.create(source.placeholders().get("effects.url"));
      try (var socket = new Socket(url.getHost(), url.getPort())) {
        socket.setSoTimeout(5_000);
        socket
            .getOutputStream()
            .write("POST / HTTP/1.1\r\nHost: h\r\nContent-Length: 9\r\n\r\nhalf".getBytes(UTF_8));
        socket.shutdownOutput();
        assertThat(socket.getInputStream().readAllBytes()).isEmpty();
      }

      assertThat(idsIn(source)).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"{}|a", "{pointer: /id}|{\"id\": \"a\"}"})
  void aByteOrderMarkAndLineEndsAroundABodyChangeNothing(String spec, String body)
      throws Exception {
    try (EffectSource source = serve(spec)) {
      call(source, "POST", "/", "\uFEFF" + body + "\r\n\r\n", "");

      assertThat(idsIn(source)).containsExactly("a");
    }
  }

  private static Socket post(EffectSource source, String requestLine, String body)
      throws IOException {
    URI url = URI.create(source.placeholders().get("effects.url"));
    Socket socket = new Socket(url.getHost(), url.getPort());
    socket.setSoTimeout(5_000);
    return post(socket, requestLine, body);
  }

  private static Socket post(Socket socket, String requestLine, String body) throws IOException {
    String call = requestLine + "\r\nContent-Length: " + body.length() + "\r\n\r\n" + body;
    socket.getOutputStream().write(call.getBytes(UTF_8));
    for (int last = 0; last >= 0 && last != '}'; ) {
      last = socket.getInputStream().read();
    }
    return socket;
  }

  @Test
  void keepsAnyNumberOfIdleConnectionsAndTakesALooseTarget() throws Exception {
    try (EffectSource source = serve("{}")) {
      List<Socket> idle = new ArrayList<>();
      for (int i = 0; i < 300; i++) {
        idle.add(post(source, "POST /a|b?c={d} HTTP/1.1", "first"));
      }
      for (Socket socket : idle) {
        post(socket, "POST / HTTP/1.1", "second").close();
      }

      assertThat(idsIn(source)).hasSize(600);
    }
  }

  @Test
  void aCallInAnotherProtocolMakesTheSourceUnreadable() throws Exception {
    try (EffectSource source = serve("{}")) {
      post(source, "\u0016\u0003\u0001", "").close();

      assertThatThrownBy(() -> idsIn(source)).hasMessageContaining("not plain HTTP/1.1");
    }
  }
}
