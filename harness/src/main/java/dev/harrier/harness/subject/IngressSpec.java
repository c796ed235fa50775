package dev.harrier.harness.subject;

import dev.harrier.harness.input.Checks;
import dev.harrier.harness.input.Default;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How the load enters, where it is not published to a queue. */
public record IngressSpec(Http http) {
  /**
   * A request for each message, with {@code messages.body} as its body.
   *
   * @param url has {@code ${port}}, and may have {@code ${id}}
   * @param service the one that serves it; by default the first
   * @param timeout after this long with no reply, the request's fate is unknown
   */
  public record Http(
      Template url,
      @Default("POST") String method,
      @Nullable String service,
      @Default("10s") Duration timeout) {
    @Checks("method")
    static void checkMethod(String method) {
      if (!method.matches("(?i)POST|PUT|PATCH|DELETE")) {
        throw new IllegalArgumentException("method must be POST, PUT, PATCH or DELETE.");
      }
    }

    @Checks("url")
    static void checkUrl(Template url) {
      if (!url.toString()
          .matches("(?i)http://(127\\.0\\.0\\.1|localhost):\\$\\{port}([/?][!-~]*)?")) {
        throw new IllegalArgumentException(
            "url must lead to the instance's own port, with no spaces, as in http://127.0.0.1:${port}/orders.");
      }
    }

    @Checks("timeout")
    static void checkTimeout(Duration timeout) {
      if (timeout.isZero()) {
        throw new IllegalArgumentException("timeout must be above zero.");
      }
    }
  }
}
