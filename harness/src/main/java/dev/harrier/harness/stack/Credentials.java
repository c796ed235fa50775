package dev.harrier.harness.stack;

import dev.harrier.harness.process.Redaction;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Random names and passwords that need no escaping in URLs, SQL or configuration files. */
public final class Credentials {
  private static final SecureRandom RANDOM = new SecureRandom();

  private Credentials() {}

  public static String password() {
    return Redaction.PASSWORD_PREFIX + hex(Redaction.PASSWORD_DIGITS / 2);
  }

  public static String name() {
    return "harrier_" + hex(6);
  }

  private static String hex(int count) {
    byte[] bytes = new byte[count];
    RANDOM.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }
}
