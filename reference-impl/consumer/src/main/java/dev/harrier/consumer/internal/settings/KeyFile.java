package dev.harrier.consumer.internal.settings;

import dev.harrier.consumer.internal.support.Require;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.util.HexFormat;

/** A PKCS12 or JKS store. Its digest makes a renewed file count as a changed setting. */
record KeyFile(Path path, String password, String digest) {
  static KeyFile read(String setting, String path, String password) {
    try {
      byte[] digest =
          MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(Path.of(path)));
      KeyFile file = new KeyFile(Path.of(path), password, HexFormat.of().formatHex(digest));
      Require.that(
          file.load().size() > 0, setting + " " + path + " shows no entries: is its password set?");
      return file;
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalArgumentException(setting + " " + path + " cannot be read: " + e, e);
    }
  }

  KeyStore load() throws IOException, GeneralSecurityException {
    return KeyStore.getInstance(path.toFile(), password.isEmpty() ? null : password.toCharArray());
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
