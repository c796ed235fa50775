package dev.harrier.harness.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.rabbitmq.client.Connection;
import dev.harrier.harness.stack.launch.Stacks;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** The contract on a broker that the test starts and then treats as someone else's. */
@EnabledIf("dev.harrier.harness.stack.StackContract#nativeIsOwed")
@Tag("slow")
class ExternalStackIT extends StackContract {
  private static final String PASSWORD = "p@ss/w+rd,%";

  private Stack owner;
  private Sandbox theirs;
  private StackRequest external;

  @Override
  Stack startStack(Path logs) {
    owner =
        Stacks.start(
            request(StackKind.NATIVE, logs.resolve("owner"))
                .withSetting("harrier.toxiproxy", "off"),
            line -> {});
    theirs = owner.openSandbox();
    owner.management().put(Map.of("password", PASSWORD, "tags", "administrator"), "users/admin");
    owner.management().put(Map.of("password", PASSWORD, "tags", "monitoring"), "users/viewer");
    int port =
        owner
            .management()
            .get("overview")
            .path("listeners")
            .valueStream()
            .filter(listener -> listener.path("protocol").asText().equals("http"))
            .findFirst()
            .orElseThrow()
            .path("port")
            .asInt();
    external =
        request(StackKind.EXTERNAL, logs)
            .withSetting("harrier.external.management", "http://127.0.0.1:" + port + "/");
    return Stacks.start(as("admin", PASSWORD), line -> {});
  }

  private StackRequest as(String user, String password) {
    return external.withSetting(
        "harrier.external.url",
        "amqp://%s:%s@%s"
            .formatted(
                user, URLEncoder.encode(password, UTF_8), theirs.amqpNodes().get(0).upstream()));
  }

  @AfterAll
  @Override
  void stop() {
    super.stop();
    owner.close();
  }

  @Test
  void offersNoControlOfTheBroker() {
    assertThat(stack.broker()).isEmpty();
    assertThatThrownBy(
            () ->
                Stacks.start(
                    as("admin", PASSWORD).withBrokerConfig(Map.of("heartbeat", "5")), line -> {}))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("cannot change the settings");
  }

  @Test
  void leavesTheBrokerAsItWasEvenWithASandboxStillOpen() throws Exception {
    try (Connection bystander = theirs.connectionFactory().newConnection()) {
      JsonNode before = owner.management().get("definitions");

      try (Stack second = Stacks.start(as("admin", PASSWORD), line -> {})) {
        Sandbox open = second.openSandbox();
        open.setOperatorPolicy("limit", ".*", Map.of("max-length", 1));
        open.closeConnection(theirs.connections().get(0));
        assertThat(owner.management().get("definitions")).isNotEqualTo(before);
      }

      assertThat(owner.management().get("definitions")).isEqualTo(before);
      assertThat(bystander.createChannel().isOpen()).isTrue();
    }
  }

  @Test
  void missingPermissionsAreNamedWithoutThePassword() {
    assertThatThrownBy(() -> Stacks.start(as("viewer", PASSWORD), line -> {}))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("not an administrator", "set_user_tags viewer administrator");
    assertThatThrownBy(() -> Stacks.start(as("admin", "mistyped"), line -> {}))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("the password is wrong")
        .hasMessageNotContaining("mistyped");
  }
}
