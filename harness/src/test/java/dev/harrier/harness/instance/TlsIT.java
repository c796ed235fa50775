package dev.harrier.harness.instance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.DefaultSaslConfig;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.subject.Placeholders;
import dev.harrier.harness.subject.Subject;
import java.io.File;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.security.KeyStore;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TlsIT extends LinksFixture {
  private static final String TLS = "env: {URL: '${amqps.url}'}";
  private static final String MUTUAL = TLS + "\ntls: {client-certificates: true}";
  private static final byte[] GREETING = {'A', 'M', 'Q', 'P', 0, 0, 9, 1};

  @Test
  void theRelayReadsWhatPassesInsideTls() throws Exception {
    Links links = open(TLS);

    try (Connection connection = secure(links.placeholders(), false).newConnection()) {
      Channel channel = connection.createChannel();
      String queue = channel.queueDeclare().getQueue();
      byte[] body = "large".repeat(400_000).getBytes(UTF_8);
      channel.basicPublish("", queue, null, body);

      await().untilAsserted(() -> assertThat(channel.messageCount(queue)).isOne());
      assertThat(channel.basicGet(queue, true).getBody()).isEqualTo(body);
      assertThat(links.broker().seen().publishes()).isOne();
    }
    assertThat(links.broker().failedHandshake()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"127.0.0.1", "localhost", "mq.internal"})
  void theCertificateHoldsForEachNameOfTheRelay(String name) throws Exception {
    Links links = open("image: service\naddresses: {amqp: {host: mq.internal}}\n" + TLS);

    try (SSLSocket socket = socket(links, name)) {
      socket.startHandshake();
    }
    try (SSLSocket socket = socket(links, "other.internal")) {
      assertThatThrownBy(socket::startHandshake).hasMessageContaining("No subject alternative");
    }
  }

  @Test
  void aClientCertificateIsRequiredAndCanBeTheLogin() throws Exception {
    Links links = open(MUTUAL);
    ConnectionFactory external = secure(links.placeholders(), true);
    external.setSaslConfig(DefaultSaslConfig.EXTERNAL);
    external.setPassword("unused");

    external.newConnection().close();

    assertThatThrownBy(secure(links.placeholders(), false)::newConnection)
        .isInstanceOf(IOException.class);
    await().until(() -> links.broker().failedHandshake().isPresent());
    assertThat(links.broker().failedHandshake().orElseThrow()).contains("present ${tls.cert.file}");
  }

  @Test
  void aClientWithoutTlsIsNamed() throws Exception {
    Links links = open(TLS);

    assertThatThrownBy(client("127.0.0.1", port(links))::newConnection)
        .isInstanceOf(IOException.class);

    await().until(() -> links.broker().failedHandshake().isPresent());
    assertThat(links.broker().failedHandshake().orElseThrow()).contains("without TLS");
  }

  @Test
  void aResetIsNoOrderlyClose() throws Exception {
    Links links = open(TLS);
    try (SSLSocket socket = socket(links, "localhost")) {
      socket.getOutputStream().write(GREETING);
      assertThat(socket.getInputStream().read()).isOne();

      links.broker().network().reset();

      assertThatThrownBy(socket.getInputStream()::readAllBytes).hasMessageContaining("reset");
    }
  }

  @Test
  void aStallHoldsTheHandshakeToo() throws Exception {
    Links links = open(TLS);
    links.broker().network().stall();
    try (SSLSocket socket = socket(links, "localhost")) {
      socket.setSoTimeout(300);
      assertThatThrownBy(socket::startHandshake).isInstanceOf(SocketTimeoutException.class);
    }

    links.broker().network().resume();

    secure(links.placeholders(), false).newConnection().close();
    await().until(() -> links.broker().connections() == 0);
  }

  @Test
  void aCommandBesideTheInstancesHasTlsAndMeetsNoFault() throws Exception {
    Subject subject = subject(MUTUAL);
    Links links = open(subject, 0);
    links.broker().network().refuse();

    Map<String, String> values =
        Placeholders.outsideInstances(subject, "effects", sandbox, scratch, Endpoint::address);

    secure(values, true).newConnection().close();
    assertThat(values.get("tls.key.file")).startsWith(scratch.toString());
    assertThat(links.broker().seen().connectedSince(Long.MIN_VALUE + 1)).isFalse();
  }

  private static int port(Links links) {
    return Integer.parseInt(value(links, "amqps.port"));
  }

  /** It goes to the relay, and checks the certificate against the name. */
  private static SSLSocket socket(Links links, String name) throws Exception {
    var plain = new Socket(value(links, "amqps.host"), port(links));
    var socket =
        (SSLSocket)
            context(links.placeholders(), false)
                .getSocketFactory()
                .createSocket(plain, name, port(links), true);
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    socket.setSSLParameters(parameters);
    return socket;
  }

  private static ConnectionFactory secure(Map<String, String> values, boolean withKey)
      throws Exception {
    ConnectionFactory factory = client("", 0);
    factory.useSslProtocol(context(values, withKey));
    factory.enableHostnameVerification();
    factory.setUri(values.get("amqps.url"));
    return factory;
  }

  private static SSLContext context(Map<String, String> values, boolean withKey) throws Exception {
    char[] password = requireNonNull(values.get("tls.password")).toCharArray();
    var trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(KeyStore.getInstance(new File(values.get("tls.truststore.file")), (char[]) null));
    var keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(
        withKey ? KeyStore.getInstance(new File(values.get("tls.keystore.file")), password) : null,
        password);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return context;
  }
}
