package dev.harrier.harness.wire.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.harness.stack.Credentials;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;

/** The client's side of one SCRAM-SHA-256 exchange (RFC 7677), with a server that is trusted. */
final class Scram {
  static final String MECHANISM = "SCRAM-SHA-256";
  private static final String HMAC = "HmacSHA256";
  private static final int MOST_KEYS = 16;

  private final String firstBare = "n=,r=" + Credentials.name();
  private final String password;
  private final Map<List<String>, byte[]> keys;

  /** The map keeps salted passwords, which take too long to derive for each connection. */
  Scram(String password, Map<List<String>, byte[]> keys) {
    this.password = password;
    this.keys = keys;
  }

  String first() {
    return "n,," + firstBare;
  }

  /** The challenge is {@code r=NONCE,s=SALT,i=ITERATIONS}. */
  String answer(String challenge) {
    String[] parts = challenge.split(",", -1);
    String withoutProof = "c=biws," + parts[0];
    try {
      byte[] proof = hmac(salted(parts[1].substring(2), parts[2].substring(2)), "Client Key");
      byte[] signature =
          hmac(
              MessageDigest.getInstance("SHA-256").digest(proof),
              String.join(",", firstBare, challenge, withoutProof));
      for (int i = 0; i < proof.length; i++) {
        proof[i] ^= signature[i];
      }
      return withoutProof + ",p=" + Base64.getEncoder().encodeToString(proof);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private byte[] salted(String salt, String iterations) throws GeneralSecurityException {
    List<String> inputs = List.of(password, salt, iterations);
    byte[] key = keys.get(inputs);
    if (key == null) {
      var spec =
          new PBEKeySpec(
              password.toCharArray(),
              Base64.getDecoder().decode(salt),
              Integer.parseInt(iterations),
              256);
      key = SecretKeyFactory.getInstance("PBKDF2With" + HMAC).generateSecret(spec).getEncoded();
      if (keys.size() < MOST_KEYS) {
        keys.put(inputs, key);
      }
    }
    return key;
  }

  private static byte[] hmac(byte[] key, String text) throws GeneralSecurityException {
    Mac mac = Mac.getInstance(HMAC);
    mac.init(new SecretKeySpec(key, HMAC));
    return mac.doFinal(text.getBytes(UTF_8));
  }
}
