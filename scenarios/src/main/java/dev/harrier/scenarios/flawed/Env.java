package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.ConnectionFactory;
import java.net.URISyntaxException;
import java.security.GeneralSecurityException;
import java.util.Objects;

/** A flawed subject's settings. */
final class Env {
  private Env() {}

  static String get(String name) {
    return Objects.requireNonNull(System.getenv(name), name);
  }

  static int number(String name, int fallback) {
    String text = System.getenv(name);
    return text == null ? fallback : Integer.parseInt(text);
  }

  static String queue() {
    return get("QUEUE");
  }

  /** A factory on the client's defaults. */
  static ConnectionFactory factory() throws GeneralSecurityException, URISyntaxException {
    ConnectionFactory factory = new ConnectionFactory();
    factory.setUri(get("AMQP_URL"));
    return factory;
  }
}
