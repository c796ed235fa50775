package dev.harrier.harness.wire.tls;

import dev.harrier.harness.stack.Credentials;
import dev.harrier.harness.stack.SetupException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;
import org.jspecify.annotations.Nullable;

/** One run's certificates: the relay's, which stay in memory, and the files for its clients. */
public final class Certificates {
  public static final String CA = "tls.ca.file";
  public static final String TRUST_STORE = "tls.truststore.file";
  public static final String CERTIFICATE = "tls.cert.file";
  public static final String KEY = "tls.key.file";
  public static final String KEY_STORE = "tls.keystore.file";

  /** Of both stores. */
  public static final String PASSWORD = "tls.password";

  private final Authority authority = new Authority();
  private final String password = Credentials.password();
  // Unlike PKCS#12, this format shows its certificates to a client that gives no password.
  private final KeyStore trusted = empty("JKS");
  private final Map<String, String> placeholders = new HashMap<>();
  private final boolean forClients;

  private Certificates(Path folder, boolean forClients)
      throws GeneralSecurityException, IOException {
    this.forClients = forClients;
    trusted.setCertificateEntry("harrier", authority.certificate());
    placeholders.put(PASSWORD, password);
    placeholders.put(
        CA, pem(folder.resolve("ca.pem"), "CERTIFICATE", authority.certificate().getEncoded()));
    placeholders.put(TRUST_STORE, store(folder.resolve("truststore.jks"), trusted, password));
    if (forClients) {
      Authority.Identity client =
          authority.issue("harrier-client", KeyPurposeId.id_kp_clientAuth, List.of("localhost"));
      placeholders.put(
          CERTIFICATE,
          pem(folder.resolve("client.pem"), "CERTIFICATE", client.certificate().getEncoded()));
      placeholders.put(
          KEY, pem(folder.resolve("client-key.pem"), "PRIVATE KEY", client.key().getEncoded()));
      placeholders.put(
          KEY_STORE,
          store(folder.resolve("client.p12"), holding("PKCS12", client, password), password));
    }
  }

  /** Writes the files. With {@code forClients}, a client gets a certificate and must present it. */
  public static Certificates create(Path folder, boolean forClients) {
    try {
      return new Certificates(Files.createDirectories(folder), forClients);
    } catch (GeneralSecurityException | IOException e) {
      throw failure(e);
    }
  }

  /** Where the files are. */
  public Map<String, String> placeholders() {
    return Map.copyOf(placeholders);
  }

  /**
   * Its certificate holds for the address, for the host name if there is one, and for localhost.
   */
  public TlsServer serverAt(InetAddress address, @Nullable String host) {
    Set<String> names = new LinkedHashSet<>(List.of("localhost", "127.0.0.1"));
    names.add(address.getHostAddress());
    names.addAll(host == null ? List.of() : List.of(host));
    try {
      Authority.Identity relay =
          authority.issue("harrier-relay", KeyPurposeId.id_kp_serverAuth, names);
      var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(holding("JKS", relay, password), password.toCharArray());
      var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(trusted);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
      return new TlsServer(context, forClients);
    } catch (GeneralSecurityException | IOException e) {
      throw failure(e);
    }
  }

  private static SetupException failure(Exception cause) {
    return new SetupException("cannot make the run's certificates: " + cause + ".", cause);
  }

  private static KeyStore empty(String type) throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance(type);
    store.load(null, null);
    return store;
  }

  private static KeyStore holding(String type, Authority.Identity identity, String password)
      throws GeneralSecurityException, IOException {
    KeyStore store = empty(type);
    store.setKeyEntry(
        "harrier",
        identity.key(),
        password.toCharArray(),
        new Certificate[] {identity.certificate()});
    return store;
  }

  private static String store(Path file, KeyStore store, String password)
      throws GeneralSecurityException, IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      store.store(out, password.toCharArray());
    }
    return file.toString();
  }

  private static String pem(Path file, String type, byte[] content) throws IOException {
    try (Writer text = Files.newBufferedWriter(file);
        PemWriter out = new PemWriter(text)) {
      out.writeObject(new PemObject(type, content));
    }
    return file.toString();
  }
}
