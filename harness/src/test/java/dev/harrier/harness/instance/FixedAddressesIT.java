package dev.harrier.harness.instance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import dev.harrier.harness.process.Port;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.store.redis.RedisSpace;
import dev.harrier.harness.subject.Subject;
import java.io.IOException;
import java.net.ServerSocket;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;

class FixedAddressesIT extends LinksFixture {
  private final Port port = Port.reserve();

  FixedAddressesIT() throws IOException {}

  @AfterEach
  void release() {
    port.close();
  }

  @Test
  void eachInstanceHasTheSamePortOnAnAddressOfItsOwn() throws Exception {
    Subject subject = subject(image("amqp: {host: RabbitMQ, port: PORT}"));
    Links first = open(subject, 0);
    Links second = open(subject, 1);

    try (Connection connection =
        client(addressOf(second, "rabbitmq"), port.number()).newConnection()) {
      connection.createChannel().queueDeclare("own", true, false, false, null);

      assertThat(first.broker().connections()).isZero();
      assertThat(second.broker().connections()).isOne();
      assertThat(sandbox.queues()).extracting(QueueState::name).containsExactly("own");
    }
  }

  @Test
  void onlyTheFixedLoginOpensTheSandbox() throws Exception {
    open(process("amqp: {port: PORT, user: app, password: 'p@ss wörd', vhost: orders}"));

    try (Connection connection = login("app", "p@ss wörd", "orders").newConnection()) {
      Channel channel = connection.createChannel();
      channel.confirmSelect();
      channel.basicPublish("", "", new AMQP.BasicProperties.Builder().userId("app").build(), null);
      assertThat(channel.waitForConfirms()).isTrue();
    }
    assertThatThrownBy(() -> login("app", "other", "orders").newConnection())
        .isInstanceOf(AuthenticationFailureException.class);
    assertThatThrownBy(() -> login("guest", "p@ss wörd", "orders").newConnection())
        .isInstanceOf(AuthenticationFailureException.class);
    assertThatThrownBy(() -> login("app", "p@ss wörd", "/").newConnection())
        .hasStackTraceContaining("NOT_ALLOWED");
  }

  @Test
  void aPasswordThatAPlaceholderGivesIsStillCheckedAndRotated() throws Exception {
    Links links = open(process("amqp: {port: PORT}") + "\nenv: {P: '${amqp.password}'}");
    ConnectionFactory told = login("guest", value(links, "amqp.password"), "/");
    told.newConnection().close();

    sandbox.rotatePassword();

    assertThatThrownBy(told::newConnection).isInstanceOf(AuthenticationFailureException.class);
  }

  @Test
  void aPortOnLocalhostServesOneInstance() throws Exception {
    Subject subject = subject(process("amqp: {port: PORT}"));
    open(subject, 0);

    assertThatThrownBy(() -> open(subject, 1))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("can serve only one instance");
  }

  @Test
  void aPortThatIsTakenIsNamed() throws Exception {
    try (ServerSocket other = new ServerSocket()) {
      other.bind(port.address());

      assertThatThrownBy(() -> open(process("amqp: {port: PORT}")))
          .isInstanceOf(SetupException.class)
          .hasMessageContaining("cannot listen for localhost:" + port.number());
    }
  }

  @Test
  void postgresTakesItsFixedLoginAndNoOther() throws Exception {
    Links links =
        open(
            image(
                "amqp: {host: mq, port: PORT},"
                    + " postgres: {host: db, port: PORT, user: postgres, password: 'a b', database: shop}"));
    String server = addressOf(links, "db");

    assertThat(database(server, "shop", "postgres", "a b")).isEqualTo(sandbox.vhost());
    assertThatThrownBy(() -> database(server, "shop", "postgres", "other"))
        .hasMessageContaining("password authentication failed");
    assertThatThrownBy(() -> database(server, "shop", "app", "a b"))
        .hasMessageContaining("password authentication failed");
    assertThatThrownBy(() -> database(server, "other", "postgres", "a b"))
        .hasMessageContaining("does not exist");
  }

  @Test
  void postgresTakesAnyLoginThatIsNeitherFixedNorGiven() throws Exception {
    open(process("postgres: {port: PORT}") + "\nenv: {A: '${amqp.url}'}");

    assertThat(database("127.0.0.1", "any", "anyone", "")).isEqualTo(sandbox.vhost());
  }

  @Test
  void redisWithNoLoginWritesToTheRunsDatabase() throws Exception {
    open(process("redis: {port: PORT}") + "\nenv: {A: '${amqp.url}'}");
    String large = "x\r\nSELECT 1\r\n".repeat(20_000);

    try (Jedis service = new Jedis("127.0.0.1", port.number());
        Jedis own = sandbox.space(RedisSpace.class).connect()) {
      service.rpush("effects", large);
      service.select(0);
      service.rpush("effects", "second");

      assertThat(own.lrange("effects", 0, -1)).containsExactly(large, "second");
    }
  }

  @Test
  void redisTakesItsFixedPasswordAndNoOther() throws Exception {
    open(
        process("redis: {port: PORT, password: secret, database: 2}")
            + "\nenv: {A: '${amqp.url}'}");
    var address = new HostAndPort("127.0.0.1", port.number());
    var config = DefaultJedisClientConfig.builder().resp3().user("app").database(2);

    try (Jedis service = new Jedis(address, config.password("secret").build());
        Jedis own = sandbox.space(RedisSpace.class).connect()) {
      service.set("key", "value");

      assertThat(own.get("key")).isEqualTo("value");
      assertThat(service.auth("secret")).isEqualTo("OK");
      assertThatThrownBy(() -> service.auth("other")).hasMessageContaining("WRONGPASS");
    }
  }

  private String process(String addresses) {
    return "addresses: {" + addresses.replace("PORT", "" + port.number()) + "}";
  }

  private String image(String addresses) {
    return "image: service\n" + process(addresses);
  }

  private ConnectionFactory login(String user, String password, String vhost) {
    ConnectionFactory factory = client("localhost", port.number());
    factory.setUsername(user);
    factory.setPassword(password);
    factory.setVirtualHost(vhost);
    return factory;
  }

  /** The database that a client with this login ends up in. */
  private String database(String host, String name, String user, String password)
      throws SQLException {
    String url = "jdbc:postgresql://%s:%d/%s".formatted(host, port.number(), name);
    try (var connection = DriverManager.getConnection(url, user, password);
        ResultSet row = connection.createStatement().executeQuery("SELECT current_database()")) {
      row.next();
      return row.getString(1);
    }
  }
}
