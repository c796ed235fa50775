package dev.harrier.spring;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.GetResponse;
import dev.harrier.consumer.Broker;
import dev.harrier.consumer.ConsumerStats;
import dev.harrier.consumer.ParkedMessages;
import dev.harrier.consumer.QueueSpec;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.launch.Stacks;
import dev.harrier.harness.stack.store.mysql.MysqlDatabase;
import dev.harrier.harness.stack.store.mysql.MysqlStore;
import dev.harrier.harness.stack.store.postgres.PostgresDatabase;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A Boot application on real servers, and a view of those that bypasses it. */
final class Service implements AutoCloseable {
  static final String ORDERS = "orders";
  static final String EVENTS = "events";

  /** Names the class as Boot 3 and Boot 4 have it. */
  static final List<String> WITHOUT_JPA =
      List.of(
          "spring.data.jpa.repositories.enabled=false",
          "spring.autoconfigure.exclude=org.springframework.boot.autoconfigure.orm.jpa.HibernateJpaAutoConfiguration,"
              + "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration");

  private static Stack stack;

  final Sandbox sandbox;
  final JdbcTemplate sql;
  ConfigurableApplicationContext context;

  private final String jdbcUrl;
  private final Connection amqp;
  private final Channel channel;

  @EnableAutoConfiguration
  static class Base {
    @Bean
    QueueSpec orders() {
      return QueueSpec.quorum(ORDERS).withSingleActiveConsumer();
    }
  }

  Service(String store) throws Exception {
    sandbox = stack().openSandbox(store);
    if (store.equals(MysqlStore.ID)) {
      MysqlDatabase database = sandbox.space(MysqlDatabase.class);
      jdbcUrl = database.placeholders(database.endpoint().address()).get("mariadb.jdbc.url");
    } else {
      PostgresDatabase database = sandbox.space(PostgresDatabase.class);
      jdbcUrl = database.jdbcUrl(database.endpoint().address());
    }
    sql = new JdbcTemplate(new DriverManagerDataSource(jdbcUrl));
    sql.execute("CREATE TABLE sale (id varchar(40) PRIMARY KEY, units int CHECK (units > 0))");
    amqp = sandbox.connectionFactory().newConnection();
    channel = amqp.createChannel();
    channel.confirmSelect();
    channel.queueDeclare(EVENTS, true, false, false, Map.of());
  }

  private static synchronized Stack stack() {
    if (stack == null) {
      stack = Stacks.start(StackRequest.of(Path.of("target", "stack")), line -> {});
      Runtime.getRuntime().addShutdownHook(new Thread(stack::close));
    }
    return stack;
  }

  static void eventually(ThrowingRunnable assertion) {
    Awaitility.await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofSeconds(20))
        .untilAsserted(assertion);
  }

  /** Returns once its consumers are ready. By default the first failure parks a message. */
  void start(List<String> settings, Class<?>... beans) {
    context =
        new SpringApplicationBuilder(Base.class)
            .sources(beans)
            .properties(
                "spring.rabbitmq.addresses="
                    + sandbox.amqpUrl(sandbox.amqpNodes().get(0).address()),
                "spring.datasource.url=" + jdbcUrl,
                "harrier.listener.retry.immediate=0",
                "harrier.listener.retry.delayed=0")
            .run(settings.stream().map(setting -> "--" + setting).toArray(String[]::new));
    eventually(() -> assertThat(broker().consumers()).isNotEmpty().allMatch(it -> it.isReady()));
  }

  static List<String> withoutJpa(String... settings) {
    return Stream.concat(WITHOUT_JPA.stream(), Stream.of(settings)).toList();
  }

  Broker broker() {
    return context.getBean(Broker.class);
  }

  void publish(String id, String body) throws Exception {
    publish(id, body, Map.of());
  }

  void publish(String id, String body, Map<String, Object> headers) throws Exception {
    channel.basicPublish(
        "",
        ORDERS,
        new AMQP.BasicProperties.Builder().messageId(id).headers(headers).build(),
        body.getBytes(StandardCharsets.UTF_8));
    channel.waitForConfirmsOrDie(20_000);
  }

  /** Waits until so many messages are applied, parked or known as duplicates. */
  ConsumerStats awaitSettled(int messages) {
    eventually(
        () ->
            assertThat(stats().applied() + stats().parked() + stats().duplicates())
                .isEqualTo(messages));
    return stats();
  }

  private ConsumerStats stats() {
    return broker().consumers().get(0).stats();
  }

  List<ParkedMessages.Parked> parked() {
    return broker().parked(ORDERS).list(100);
  }

  List<String> sales() {
    return sql.queryForList("SELECT id FROM sale", String.class);
  }

  List<String> inboxRecords() {
    return sql.query(
        "SELECT message_id FROM harrier_inbox_v1",
        (row, index) -> new String(row.getBytes(1), StandardCharsets.UTF_8));
  }

  /** Removes and returns the messages that are ready. */
  List<GetResponse> take(String queue) throws Exception {
    List<GetResponse> taken = new ArrayList<>();
    for (GetResponse got; (got = channel.basicGet(queue, true)) != null; ) {
      taken.add(got);
    }
    return taken;
  }

  @Override
  public void close() throws Exception {
    try (sandbox;
        amqp) {
      if (context != null) {
        context.close();
      }
    }
  }
}
