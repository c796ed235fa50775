package dev.harrier.spring;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.spring.HarrierListener.InboxKind;
import dev.harrier.spring.internal.HarrierAutoConfiguration;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLServerSocket;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.jks.JksSslStoreBundle;
import org.springframework.boot.ssl.jks.JksSslStoreDetails;
import org.springframework.context.ConfigurableApplicationContext;

/** Boot's TLS settings, against a server that demands the client's certificate. */
@Tag("slow")
class TlsIT {
  private static final String BUNDLE =
      """
      spring.rabbitmq.ssl.bundle=broker
      spring.ssl.bundle.jks.broker.key.alias=both
      spring.ssl.bundle.jks.broker.keystore.location=STORE
      spring.ssl.bundle.jks.broker.keystore.password=secret
      spring.ssl.bundle.jks.broker.truststore.location=STORE
      spring.ssl.bundle.jks.broker.truststore.password=secret
      """;

  private static final String FILES =
      """
      spring.rabbitmq.ssl.enabled=true
      spring.rabbitmq.ssl.key-store=STORE
      spring.rabbitmq.ssl.key-store-password=secret
      spring.rabbitmq.ssl.trust-store=IN_JAR
      spring.rabbitmq.ssl.trust-store-password=secret
      """;

  @TempDir static Path folder;

  static class Listener {
    @HarrierListener(queue = "q", inbox = InboxKind.NONE)
    void on(String body) {}
  }

  /** One certificate that signs itself serves both ends. */
  @BeforeAll
  static void createStore() throws Exception {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    String arguments =
        "-genkeypair -keyalg EC -alias both -dname CN=test -ext san=ip:127.0.0.1 -keystore store.p12 -storepass secret";
    List<String> command =
        Stream.concat(Stream.of(keytool), Stream.of(arguments.split(" "))).toList();
    assertThat(new ProcessBuilder(command).directory(folder.toFile()).start().waitFor()).isZero();
    try (FileSystem jar =
        FileSystems.newFileSystem(folder.resolve("app.jar"), Map.of("create", "true"))) {
      Files.copy(folder.resolve("store.p12"), jar.getPath("store.p12"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {BUNDLE, FILES})
  void theStoresAreUsed(String settings) throws IOException {
    assertThat(firstBytesSent(settings)).isEqualTo("AMQP");
  }

  @Test
  void withoutThemTheServerIsNotTrusted() {
    assertThatThrownBy(() -> firstBytesSent("spring.rabbitmq.ssl.enabled=true"))
        .isInstanceOfAny(SSLException.class, SocketException.class);
  }

  @Test
  void aBundlesCiphersAndProtocolsAreNotIgnored() {
    assertThatThrownBy(
            () ->
                firstBytesSent(
                    BUNDLE + "spring.ssl.bundle.jks.broker.options.enabled-protocols=TLSv1.3"))
        .hasMessageContaining("cannot be applied");
  }

  private static String firstBytesSent(String settings) throws IOException {
    String store = folder.resolve("store.p12").toUri().toString();
    JksSslStoreDetails details = JksSslStoreDetails.forLocation(store).withPassword("secret");
    try (SSLServerSocket server =
        (SSLServerSocket)
            SslBundle.of(new JksSslStoreBundle(details, details))
                .createSslContext()
                .getServerSocketFactory()
                .createServerSocket(0, 5, InetAddress.getByName("127.0.0.1"))) {
      server.setNeedClientAuth(true);
      server.setSoTimeout(20_000);
      String inJar = "jar:" + folder.resolve("app.jar").toUri() + "!/store.p12";
      ConfigurableApplicationContext context =
          new SpringApplicationBuilder(
                  SslAutoConfiguration.class, HarrierAutoConfiguration.class, Listener.class)
              .properties(
                  settings
                      .replace("STORE", store)
                      .replace("IN_JAR", inJar)
                      .lines()
                      .toArray(String[]::new))
              .properties("spring.rabbitmq.addresses=127.0.0.1:" + server.getLocalPort())
              .run();
      try (context;
          Socket client = server.accept()) {
        return new String(client.getInputStream().readNBytes(4), US_ASCII);
      }
    }
  }
}
