package dev.harrier.spring;

import static dev.harrier.spring.Service.EVENTS;
import static dev.harrier.spring.Service.ORDERS;
import static dev.harrier.spring.Service.withoutJpa;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.harrier.consumer.Message;
import dev.harrier.harness.stack.store.postgres.PostgresStore;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.annotation.Transactional;

/** A service with two pools, each with its own transaction manager. */
@Tag("slow")
class TwoDataSourcesIT {
  @AutoClose private final Service service = new Service(PostgresStore.ID);

  TwoDataSourcesIT() throws Exception {}

  static class Pools {
    @Value("${spring.datasource.url}")
    String url;

    @Bean
    @Primary
    HikariDataSource firstPool() {
      return pool();
    }

    @Bean
    HikariDataSource secondPool() {
      return pool();
    }

    @Bean
    @Primary
    JdbcTransactionManager first(DataSource pool) {
      return new JdbcTransactionManager(pool);
    }

    @Bean
    JdbcTransactionManager second(@Qualifier("secondPool") DataSource pool) {
      return new JdbcTransactionManager(pool);
    }

    private HikariDataSource pool() {
      HikariDataSource pool = new HikariDataSource();
      pool.setJdbcUrl(url);
      pool.setMaximumPoolSize(3);
      pool.setAutoCommit(false);
      return pool;
    }
  }

  static class Seller {
    @Autowired
    @Qualifier("secondPool")
    DataSource pool;

    /** Spring commits for a checked exception, unless the transaction is the inbox's. */
    void sell(Message message) throws Exception {
      new JdbcTemplate(pool).update("INSERT INTO sale VALUES (?, 1)", message.id());
      if (message.id().equals("fails")) {
        throw new Exception("after the sale");
      }
    }
  }

  static class ByName extends Seller {
    @HarrierListener(queue = ORDERS)
    @Transactional("second")
    public void on(Message message) throws Exception {
      sell(message);
    }
  }

  static class ByPlaceholder extends Seller {
    @HarrierListener(queue = ORDERS)
    @Transactional(transactionManager = "${shop.manager:second}", timeoutString = "${shop.time:9}")
    public void on(Message message) throws Exception {
      sell(message);
    }
  }

  @Qualifier("second")
  static class ByTheClass extends Seller {
    @HarrierListener(queue = ORDERS)
    @Transactional
    public void on(Message message) throws Exception {
      sell(message);
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {ByName.class, ByPlaceholder.class, ByTheClass.class})
  void theInboxTakesTheManagerThatSpringTakes(Class<?> listener) throws Exception {
    service.start(withoutJpa(), Pools.class, listener);

    service.publish("fails", "");
    service.publish("fine", "");

    service.awaitSettled(2);
    assertThat(service.sales()).containsExactly("fine");
    assertThat(service.inboxRecords()).containsExactly("fine");
  }

  static class SendsFromTheSecond {
    @Autowired JdbcTemplate onFirst;
    @Autowired HarrierOutbox outbox;

    @HarrierListener(queue = ORDERS)
    @Transactional("second")
    public void on(String body) {
      onFirst.execute("SELECT 1");
      outbox.send("", EVENTS, body);
    }
  }

  @Test
  void theOutboxRefusesAConnectionThatNobodyWillCommit() throws Exception {
    service.start(withoutJpa(), Pools.class, SendsFromTheSecond.class);

    service.publish("a", "");

    assertThat(service.awaitSettled(1).applied()).isZero();
    assertThat(service.parked().get(0).cause()).contains("IllegalTransactionStateException");
  }
}
