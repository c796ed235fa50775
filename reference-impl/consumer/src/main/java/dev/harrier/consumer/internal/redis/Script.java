package dev.harrier.consumer.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisNoScriptException;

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

  /** Sends the source only to a server that does not know the digest. */
  public Object run(Jedis jedis, List<String> keys, List<String> arguments) {
    try {
      return jedis.evalsha(sha, keys, arguments);
    } catch (JedisNoScriptException notLoaded) {
      return jedis.eval(source, keys, arguments);
    }
  }
}
