package dev.harrier.spring;

import static dev.harrier.spring.Service.EVENTS;
import static dev.harrier.spring.Service.ORDERS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.stack.store.postgres.PostgresStore;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.interceptor.TransactionAspectSupport;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Messages that share a transaction end as they would have alone. */
@Tag("slow")
class GroupCommitIT {
  private static final int MESSAGES = 270;
  private static final int FIRST_CALLBACK = 180;

  static class Till {
    @Autowired JdbcTemplate jdbc;

    /** The units are the transaction's number. */
    @Transactional
    public void sell(String id) {
      jdbc.update("INSERT INTO sale VALUES (?, txid_current())", id);
    }

    @Transactional
    public void markRollbackOnly() {
      TransactionAspectSupport.currentTransactionStatus().setRollbackOnly();
    }
  }

  /** Each id starts with how the handler behaves. */
  static class Shop {
    final CountDownLatch open = new CountDownLatch(1);
    final Queue<String> seenAfterCommit = new ConcurrentLinkedQueue<>();
    volatile JdbcTemplate outside;

    @Autowired Till till;
    @Autowired HarrierOutbox outbox;
    @Autowired JdbcTemplate jdbc;

    @HarrierListener(queue = ORDERS, groupCommit = true)
    void on(String id) throws Exception {
      if (id.endsWith("-0")) {
        open.await();
      }
      till.sell(id);
      outbox.send("", EVENTS, List.of(id));
      switch (id.substring(0, id.indexOf('-'))) {
        case "throws" -> throw new Exception("checked");
        case "marks" -> till.markRollbackOnly();
        case "swallows" ->
            assertThatThrownBy(() -> jdbc.execute("SELECT * FROM missing"))
                .isInstanceOf(DataAccessException.class);
        case "calls" -> lookAfterCommit(id);
        default -> {}
      }
    }

    private void lookAfterCommit(String id) {
      TransactionSynchronizationManager.registerSynchronization(
          new TransactionSynchronization() {
            @Override
            public void afterCommit() {
              List<String> rows =
                  outside.queryForList("SELECT id FROM sale WHERE id = ?", String.class, id);
              seenAfterCommit.add(rows.isEmpty() ? "not yet " + id : id);
            }
          });
    }
  }

  @Test
  void aFailingHandlerCostsTheOthersNothing() throws Exception {
    List<String> failing = List.of("throws", "marks", "swallows");
    List<String> ids =
        IntStream.range(0, MESSAGES)
            .mapToObj(i -> (i % 30 == 29 ? failing.get(i / 30 % 3) : "fine") + "-" + i)
            .toList();
    List<String> fine = ids.stream().filter(id -> id.startsWith("fine")).toList();
    try (Service service = new Service(PostgresStore.ID)) {
      handle(service, ids);

      assertThat(service.parked()).hasSize(ids.size() - fine.size());
      service.context.close(); // The relay publishes all that has been committed.
      assertThat(service.sales()).containsExactlyInAnyOrderElementsOf(fine);
      assertThat(service.inboxRecords()).containsExactlyInAnyOrderElementsOf(fine);
      assertThat(service.take(EVENTS))
          .extracting(event -> new String(event.getBody(), UTF_8).replaceAll("[\\[\\]\"]", ""))
          .containsExactlyInAnyOrderElementsOf(fine);
      assertThat(service.sql.queryForObject("SELECT count(DISTINCT units) FROM sale", int.class))
          .as("transactions")
          .isLessThan(fine.size());
    }
  }

  @Test
  void aCallbackRunsOnceAndOnlyAfterTheRealCommit() throws Exception {
    List<String> ids =
        IntStream.range(0, MESSAGES)
            .mapToObj(i -> (i < FIRST_CALLBACK ? "fine-" : "calls-") + i)
            .toList();
    try (Service service = new Service(PostgresStore.ID)) {
      Shop shop = handle(service, ids);

      assertThat(shop.seenAfterCommit)
          .containsExactlyInAnyOrderElementsOf(ids.subList(FIRST_CALLBACK, ids.size()));
      assertThat(service.sales()).containsExactlyInAnyOrderElementsOf(ids);
    }
  }

  /** The first message waits for the others, so that they are a backlog. */
  private static Shop handle(Service service, List<String> ids) throws Exception {
    service.start(Service.WITHOUT_JPA, Till.class, Shop.class);
    Shop shop = service.context.getBean(Shop.class);
    shop.outside = service.sql;
    for (String id : ids) {
      service.publish(id, id);
    }
    shop.open.countDown();
    service.awaitSettled(ids.size());
    return shop;
  }
}
