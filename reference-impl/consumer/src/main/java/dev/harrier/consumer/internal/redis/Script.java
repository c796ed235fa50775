package dev.harrier.consumer.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;

/** A Lua script and the digest by which Redis knows it. */
public record Script(String source, String sha) {
  /** Reads a script that lies beside a class. */
  public static Script beside(Class<?> owner, String name) {
    try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
      byte[] source = in.readAllBytes();
      byte[] digest = MessageDigest.getInstance("SHA-1").digest(source);
      return new Script(new String(source, UTF_8), HexFormat.of().formatHex(digest));
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException("cannot load " + name, e);
    }
  }
}
