package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.QUEUE;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.process.Port;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.StackKind;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.launch.Stacks;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledIf(
    value = "onDocker",
    disabledReason = "a container sees neither the certificates nor the port")
class TlsIT extends RigTestBase {
  private static final String CLIENT = "payments";

  @TempDir static Path folder;
  private static Certificates certificates;
  private static Port port;
  private static Stack secure;

  static boolean onDocker() {
    return Stacks.diagnose(StackRequest.of(Path.of(""))).kind() == StackKind.DOCKER;
  }

  @BeforeAll
  static void start() throws Exception {
    certificates = Certificates.create(folder, CLIENT);
    port = Port.reserve();
    Map<String, String> config =
        Map.of(
            "listeners.ssl.1", "127.0.0.1:" + port.number(),
            "ssl_options.cacertfile", certificates.file("ca.pem"),
            "ssl_options.certfile", certificates.file("server.pem"),
            "ssl_options.keyfile", certificates.file("server.key"),
            "ssl_options.verify", "verify_peer",
            "ssl_options.fail_if_no_peer_cert", "false",
            "ssl_cert_login_from", "common_name",
            "auth_mechanisms.1", "PLAIN",
            "auth_mechanisms.2", "EXTERNAL");
    secure =
        Rig.start(
            "tls",
            request ->
                request
                    .withKind(StackKind.NATIVE)
                    .withBrokerConfig(config)
                    .withPlugins(Set.of("rabbitmq_auth_mechanism_ssl")));
    secure.management().put(Map.of("password_hash", "", "tags", ""), "users/{}", CLIENT);
  }

  @AfterAll
  static void stop() {
    secure.close();
    port.close();
  }

  @Override
  Rig openRig() {
    return new Rig(secure.openSandbox());
  }

  @ParameterizedTest
  @ValueSource(strings = {"PKCS12", "JKS"})
  void theCertificateIsTheLogin(String type) throws Exception {
    secure
        .management()
        .put(
            Map.of("configure", ".*", "write", ".*", "read", ".*"),
            "permissions/{}/{}",
            rig.sandbox.vhost(),
            CLIENT);
    Broker broker =
        rig.own(
            trusting("localhost", type)
                .set("auth", "EXTERNAL")
                .set("tls.keystore", certificates.store(type, true))
                .set("tls.keystore-password", Certificates.PASSWORD)
                .redis(rig.redisUrl())
                .build());

    QueueConsumer consumer = rig.consumer(broker, QueueType.QUORUM).start(Inbox.redis(), APPEND);
    broker.publisher(Destination.queue(QUEUE)).publish(Outgoing.of("").withId("a")).orThrow();

    rig.assertEffects(consumer, List.of("a"));
  }

  @Test
  void aCertificateForAnotherHostIsRefused() throws Exception {
    assertRefused(
        trusting("127.0.0.1", "PKCS12"),
        "No subject alternative names matching IP address 127.0.0.1");
  }

  @Test
  void anUnknownAuthorityIsRefused() {
    assertRefused(at("localhost"), "unable to find valid certification path");
  }

  @Test
  void aWrongStorePasswordIsNamedAndNotShown() throws Exception {
    Broker.Builder builder =
        trusting("localhost", "PKCS12").set("tls.truststore-password", "not-the-secret");
    assertThatThrownBy(builder::build)
        .hasMessageContainingAll("tls.truststore", "password was incorrect")
        .hasMessageNotContaining("secret");
  }

  private void assertRefused(Broker.Builder builder, String cause) {
    Broker broker = rig.own(builder.build());
    assertThatThrownBy(() -> broker.declare(QueueSpec.quorum(QUEUE)))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(cause);
  }

  private Broker.Builder trusting(String host, String type) throws Exception {
    return at(host)
        .set("tls.truststore", certificates.store(type, false))
        .set("tls.truststore-password", Certificates.PASSWORD);
  }

  private Broker.Builder at(String host) {
    return Broker.builder()
        .uris("amqps://" + host + ":" + port.number() + "/" + rig.sandbox.vhost());
  }
}
