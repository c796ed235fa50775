package dev.harrier.consumer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** An authority, a server certificate for {@code localhost} and a client's, made by keytool. */
record Certificates(Path folder) {
  static final String PASSWORD = "store-secret";

  static Certificates create(Path folder, String clientName) throws Exception {
    Certificates made = new Certificates(folder);
    made.keytool("-alias", "ca", "-dname", "CN=authority", "-ext", "bc:c");
    made.keytool(
        "-alias", "server", "-dname", "CN=server", "-ext", "san=dns:localhost", "-signer", "ca");
    made.keytool("-alias", "client", "-dname", "CN=" + clientName, "-signer", "ca");
    KeyStore all = made.all();
    made.pem("ca.pem", "CERTIFICATE", all.getCertificate("ca").getEncoded());
    made.pem("server.pem", "CERTIFICATE", all.getCertificate("server").getEncoded());
    made.pem(
        "server.key", "PRIVATE KEY", all.getKey("server", PASSWORD.toCharArray()).getEncoded());
    return made;
  }

  String file(String name) {
    return folder.resolve(name).toString();
  }

  /** Writes a store of a type that holds the client's key, or else only trusts the authority. */
  String store(String type, boolean withClientKey) throws Exception {
    char[] password = PASSWORD.toCharArray();
    KeyStore store = KeyStore.getInstance(type);
    store.load(null, null);
    if (withClientKey) {
      store.setKeyEntry(
          "client",
          all().getKey("client", password),
          password,
          all().getCertificateChain("client"));
    } else {
      store.setCertificateEntry("ca", all().getCertificate("ca"));
    }
    Path file = Files.createTempFile(folder, "store", "");
    try (OutputStream out = Files.newOutputStream(file)) {
      store.store(out, password);
    }
    return file.toString();
  }

  /** Presents the server's certificate. */
  SSLContext serverContext() throws Exception {
    char[] password = PASSWORD.toCharArray();
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    store.setKeyEntry(
        "server", all().getKey("server", password), password, all().getCertificateChain("server"));
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, password);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    return context;
  }

  private KeyStore all() throws Exception {
    return KeyStore.getInstance(new File(file("all.p12")), PASSWORD.toCharArray());
  }

  private void pem(String name, String label, byte[] der) throws IOException {
    Files.writeString(
        folder.resolve(name),
        "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
            .formatted(label, Base64.getMimeEncoder().encodeToString(der)));
  }

  private void keytool(String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
    Collections.addAll(
        command,
        "-genkeypair",
        "-keyalg",
        "RSA",
        "-keysize",
        "2048",
        "-keystore",
        file("all.p12"),
        "-storepass",
        PASSWORD);
    Collections.addAll(command, arguments);
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }
}
