package dev.harrier.reports.html;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Objects;

/** The style and script that each page carries inside it. */
public final class Assets {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";

  public static final String STYLE =
      read(UPLOT + "uPlot.min.css", "page.css", "charts.css", "steps.css");
  public static final String SCRIPT =
      read(UPLOT + "uPlot.iife.min.js", "axes.js", "overlays.js", "charts.js", "page.js");

  /** Lets a page run its own script and no other, and fetch nothing. */
  public static final String POLICY =
      "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-"
          + hash(SCRIPT)
          + "'";

  private Assets() {}

  private static String read(String... names) {
    StringBuilder all = new StringBuilder();
    for (String name : names) {
      try (InputStream in = Objects.requireNonNull(Assets.class.getResourceAsStream(name), name)) {
        all.append(new String(in.readAllBytes(), StandardCharsets.UTF_8)).append('\n');
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    // A browser turns CRLF into LF before it hashes a script, so the policy's hash must too.
    return all.toString().replace("\r\n", "\n");
  }

  private static String hash(String script) {
    try {
      return Base64.getEncoder()
          .encodeToString(
              MessageDigest.getInstance("SHA-256").digest(script.getBytes(StandardCharsets.UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
