package dev.harrier.harness.subject;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import dev.harrier.harness.process.Port;
import dev.harrier.harness.stack.Sandbox;
import java.net.InetSocketAddress;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import redis.clients.jedis.Jedis;

@ExtendWith(SharedStack.class)
class InvocationIT {
  private static Map<String, String> values(
      Sandbox sandbox, InetSocketAddress amqp, @Nullable InetSocketAddress stores) {
    String env =
        Placeholders.names().stream()
            .filter(name -> !name.matches("(effects|tls)\\..*"))
            .map(name -> name + ": ${" + name + ":-9000}")
            .collect(Collectors.joining(", "));
    Service service = Subjects.with("env: {" + env + "}").services().get(0);
    Map<String, String> values =
        Placeholders.servers(
            List.of(sandbox),
            0,
            server ->
                sandbox.amqpNodes().contains(server)
                    ? amqp
                    : Objects.requireNonNullElse(stores, server.address()));
    return service.invocation(service.command(), values).environment();
  }

  @Test
  void thePartsOfEachAddressOpenAConnection(Sandbox sandbox) throws Exception {
    Map<String, String> env = values(sandbox, sandbox.amqpNodes().get(0).address(), null);
    var factory = new ConnectionFactory();
    factory.setHost(env.get("amqp.host"));
    factory.setPort(Integer.parseInt(env.get("amqp.port")));
    factory.setUsername(env.get("amqp.user"));
    factory.setPassword(env.get("amqp.password"));
    factory.setVirtualHost(env.get("amqp.vhost"));
    String jdbc =
        "jdbc:postgresql://%s:%s/%s"
            .formatted(
                env.get("postgres.host"), env.get("postgres.port"), env.get("postgres.database"));

    try (Connection amqp = factory.newConnection();
        Jedis redis = new Jedis(env.get("redis.host"), Integer.parseInt(env.get("redis.port")));
        var sql =
            DriverManager.getConnection(
                jdbc, env.get("postgres.user"), env.get("postgres.password"))) {
      assertThat(amqp.isOpen()).isTrue();
      assertThat(redis.auth(env.get("redis.password"))).isEqualTo("OK");
      assertThat(sql.isValid(5)).isTrue();
    }
    assertThat(
            env.entrySet().stream()
                .filter(entry -> entry.getValue().equals("9000"))
                .map(Map.Entry::getKey))
        .noneMatch(name -> name.matches("(postgres|jdbc)\\..*|(amqp|redis)\\.\\w+"))
        .contains("retry.delay.millis", "handler.timeout.millis");
  }

  @Test
  void everyAddressLeadsThroughTheGivenRelay(Sandbox sandbox) {
    Map<String, String> env = values(sandbox, Port.loopback(1), Port.loopback(3));

    assertThat(env)
        .containsEntry("amqp.addresses", "127.0.0.1:1")
        .containsEntry("redis.port", "3")
        .containsEntry("postgres.port", "3");
    assertThat(env.get("amqp.urls")).isEqualTo(env.get("amqp.url")).contains(":1/");
    assertThat(Stream.of("redis.url", "postgres.url", "jdbc.url").map(env::get))
        .allMatch(url -> url.contains("127.0.0.1:3/"));
  }
}
