package dev.harrier.spring;

import static dev.harrier.spring.Service.EVENTS;
import static dev.harrier.spring.Service.ORDERS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.stack.store.mysql.MysqlStore;
import dev.harrier.harness.stack.store.postgres.PostgresStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionTimedOutException;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.interceptor.TransactionAspectSupport;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The inbox's record, the handler's work and the outbox's row commit together or not at all. */
@Tag("slow")
class OneTransactionIT {
  /** Its id says how the handler behaves. */
  record Order(String id, int units) {}

  static class Till {
    @Autowired(required = false)
    Sales repository;

    @Autowired JdbcTemplate jdbc;

    /** With JPA, nothing is written until the flush at the commit. */
    @Transactional
    public void sell(Order order) {
      if (repository != null) {
        repository.save(new Sale(order.id(), order.units()));
      } else {
        jdbc.update("INSERT INTO sale VALUES (?, ?)", order.id(), order.units());
      }
    }

    @Transactional
    public void markRollbackOnly() {
      TransactionAspectSupport.currentTransactionStatus().setRollbackOnly();
    }
  }

  static class Shop {
    private final AtomicBoolean disconnected = new AtomicBoolean();

    @Autowired Till till;
    @Autowired HarrierOutbox outbox;
    @Autowired JdbcTemplate jdbc;

    @HarrierListener(queue = ORDERS, concurrency = "2")
    void on(Order order) throws Exception {
      outbox.send("", EVENTS, order);
      till.sell(order);
      switch (order.id()) {
        case "throws" -> throw new Exception("checked, for which Spring itself would commit");
        case "marks" -> till.markRollbackOnly();
        case "marks-late" -> beforeCommit(till::markRollbackOnly);
        case "swallows" -> swallow("SELECT * FROM missing");
        case "swallows-late" -> beforeCommit(() -> swallow("SELECT * FROM missing"));
        case "throws-late" ->
            beforeCommit(
                () -> {
                  throw new TransactionTimedOutException("Spring does not roll back for this");
                });
        case "disconnects" -> disconnectOnce();
        default -> {}
      }
    }

    private void disconnectOnce() {
      if (!disconnected.getAndSet(true)) {
        boolean postgres =
            jdbc.queryForObject("SELECT version()", String.class).contains("PostgreSQL");
        swallow(
            postgres ? "SELECT pg_terminate_backend(pg_backend_pid())" : "KILL connection_id()");
      }
    }

    private void swallow(String sql) {
      assertThatThrownBy(() -> jdbc.execute(sql)).isInstanceOf(DataAccessException.class);
    }

    private static void beforeCommit(Runnable work) {
      TransactionSynchronizationManager.registerSynchronization(
          new TransactionSynchronization() {
            @Override
            public void beforeCommit(boolean readOnly) {
              work.run();
            }
          });
    }
  }

  @ParameterizedTest
  @CsvSource({"Jpa, postgres", "Jdbc, postgres", "Jpa, mysql", "Jdbc, mysql"})
  void howeverTheHandlerEnds(String manager, String store) throws Exception {
    try (Service service = new Service(store)) {
      service.start(
          manager.equals("Jpa") ? List.of() : Service.WITHOUT_JPA, Till.class, Shop.class);
      assertThat(
              service.context.getBean(PlatformTransactionManager.class).getClass().getSimpleName())
          .isEqualTo(manager + "TransactionManager");
      List<String> ids =
          List.of(
              "fine",
              "fine",
              "throws",
              "throws-late",
              "marks",
              "marks-late",
              "swallows",
              "swallows-late",
              "disconnects");
      for (String id : ids) {
        service.publish(id, json(id, 1));
      }
      service.publish("breaks-constraint", json("breaks-constraint", -1));

      assertThat(service.awaitSettled(ids.size() + 1).duplicates()).isOne();
      Map<String, String> causes =
          service.parked().stream()
              .collect(Collectors.toMap(it -> it.message().id(), it -> it.cause()));
      assertThat(causes.get("marks")).contains("rollback-only");
      assertThat(causes.get("marks-late")).contains("rollback-only");
      assertThat(causes.get("breaks-constraint")).containsIgnoringCase("constraint");

      List<String> applied = new ArrayList<>(List.of("fine", "disconnects"));
      if (store.equals(MysqlStore.ID)) { // An error there undoes only its own statement.
        applied.addAll(List.of("swallows", "swallows-late"));
      }
      assertThat(causes).hasSize(ids.size() - applied.size());
      service.context.close(); // The relay publishes all that has been committed.
      assertThat(service.sales()).containsExactlyInAnyOrderElementsOf(applied);
      assertThat(service.inboxRecords()).containsExactlyInAnyOrderElementsOf(applied);
      assertThat(service.take(EVENTS))
          .extracting(event -> new String(event.getBody(), UTF_8))
          .containsExactlyInAnyOrderElementsOf(applied.stream().map(id -> json(id, 1)).toList());
    }
  }

  static class Strict {
    @Autowired JdbcTemplate jdbc;
    @Autowired HarrierOutbox outbox;

    @HarrierListener(queue = ORDERS)
    @Transactional(isolation = Isolation.SERIALIZABLE)
    public void on(String body) {
      jdbc.update("INSERT INTO sale VALUES (current_setting('transaction_isolation'), 1)");
      TransactionSynchronizationManager.registerSynchronization(
          new TransactionSynchronization() {
            @Override
            public void afterCompletion(int status) {
              outbox.send("", EVENTS, "too late");
            }
          });
    }
  }

  @Test
  void theMethodsIsolationHoldsAndTheOutboxNeedsAnOpenTransaction() throws Exception {
    try (Service service = new Service(PostgresStore.ID)) {
      service.start(Service.WITHOUT_JPA, Strict.class);

      service.publish("a", "");

      service.awaitSettled(1);
      assertThat(service.sales()).containsExactly("serializable");
      assertThatThrownBy(() -> service.context.getBean(HarrierOutbox.class).send("", EVENTS, 1))
          .isInstanceOf(IllegalTransactionStateException.class);
      service.context.close();
      assertThat(service.take(EVENTS)).isEmpty();
    }
  }

  private static String json(String id, int units) {
    return "{\"id\":\"%s\",\"units\":%s}".formatted(id, units);
  }
}
