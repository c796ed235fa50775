package dev.harrier.spring.internal.settings;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;
import org.springframework.core.io.ResourceLoader;
import org.springframework.util.FileSystemUtils;

/**
 * The library reads its TLS stores from files. Those that are in a jar or an SSL bundle are copied
 * to a folder that only this user can read, under a password that is kept in memory for a bundle.
 */
public final class StoreFiles implements AutoCloseable {
  private final ResourceLoader resources;
  private final String password = UUID.randomUUID().toString();
  private @Nullable Path folder;

  public StoreFiles(ResourceLoader resources) {
    this.resources = resources;
  }

  /** The password of the stores that are written from a bundle. */
  String password() {
    return password;
  }

  /** A store that is a file is left in place, so that the library sees it renewed. */
  String locate(String name, String location) {
    try {
      Resource resource = resources.getResource(location);
      if (!resource.exists()) {
        return location; // A plain path. If it is missing too, the library says so.
      }
      return resource.isFile()
          ? resource.getFile().getPath()
          : save(name, resource.getContentAsByteArray());
    } catch (IOException e) {
      throw new UncheckedIOException(location + " cannot be read", e);
    }
  }

  /** Writes the key with this alias, or else all keys. */
  String writeKeys(KeyStore from, @Nullable String onlyAlias, String keyPassword) {
    return write(
        "keys",
        from,
        (alias, to) -> {
          if (from.isKeyEntry(alias) && (onlyAlias == null || onlyAlias.equalsIgnoreCase(alias))) {
            to.setKeyEntry(
                alias,
                from.getKey(alias, keyPassword.toCharArray()),
                password.toCharArray(),
                from.getCertificateChain(alias));
          }
        });
  }

  String writeTrusted(KeyStore from) {
    return write(
        "trusted", from, (alias, to) -> to.setCertificateEntry(alias, from.getCertificate(alias)));
  }

  private interface EntryCopier {
    void copy(String alias, KeyStore to) throws GeneralSecurityException;
  }

  private String write(String name, KeyStore from, EntryCopier copier) {
    try {
      KeyStore copy = KeyStore.getInstance("PKCS12");
      copy.load(null, null);
      for (String alias : Collections.list(from.aliases())) {
        copier.copy(alias, copy);
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      copy.store(bytes, password.toCharArray());
      return save(name, bytes.toByteArray());
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException("spring.rabbitmq.ssl.bundle cannot be used: " + e, e);
    }
  }

  private synchronized String save(String name, byte[] content) throws IOException {
    if (folder == null) {
      folder = Files.createTempDirectory("harrier-tls");
    }
    Path whole = Files.write(folder.resolve(name + ".new"), content);
    return Files.move(whole, folder.resolve(name), ATOMIC_MOVE).toString();
  }

  @Override
  public synchronized void close() throws IOException {
    FileSystemUtils.deleteRecursively(folder);
  }
}
