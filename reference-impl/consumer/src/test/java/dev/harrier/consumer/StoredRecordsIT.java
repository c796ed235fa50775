package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.stack.store.postgres.PostgresDatabase;
import dev.harrier.harness.stack.store.postgres.PostgresStore;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Inbox records of format 1, written out as the first release wrote them, still count. */
class StoredRecordsIT extends RigTestBase {
  private final List<String> handled = new CopyOnWriteArrayList<>();

  @Override
  Rig openRig() {
    return new Rig(Rig.stack().openSandbox(PostgresStore.ID));
  }

  @Test
  void aRedisRecord() {
    rig.redis(jedis -> jedis.setex("harrier:inbox:v1:billing%3Aeu:old", 600, "1"));

    assertOnlyTheNewOneCounts(Inbox.redis(), APPEND);

    assertThat(rig.effects()).containsExactly("new");
  }

  @Test
  void aFinishedClaim() {
    rig.redis(jedis -> jedis.setex("harrier:claim:v1:billing%3Aeu:old", 600, "done"));

    assertOnlyTheNewOneCounts(Inbox.claims(), (message, key) -> handled.add(message.id()));

    assertThat(handled).containsExactly("new");
  }

  @Test
  void aCachedRecord() {
    rig.redis(jedis -> jedis.setex("harrier:cache:v1:billing%3Aeu:old", 600, "1"));

    assertOnlyTheNewOneCounts(jdbc().withRedisCache(), (message, sql) -> handled.add(message.id()));

    assertThat(handled).containsExactly("new");
  }

  @Test
  void aSqlRecord() {
    rig.sql(
        """
        CREATE TABLE harrier_inbox_v1 (
          consumer_group text NOT NULL,
          message_id bytea NOT NULL,
          expires_at timestamptz NOT NULL,
          PRIMARY KEY (consumer_group, message_id));
        INSERT INTO harrier_inbox_v1 VALUES ('billing:eu', decode('6f6c64', 'hex'), now() + interval '1 hour')
        """);

    assertOnlyTheNewOneCounts(jdbc(), (message, sql) -> handled.add(message.id()));

    assertThat(handled).containsExactly("new");
  }

  private Inbox.Jdbc jdbc() {
    return Inbox.jdbc(
        rig.dataSource(rig.sandbox.space(PostgresDatabase.class).endpoint().address()));
  }

  private <H> void assertOnlyTheNewOneCounts(Inbox<H> inbox, H handler) {
    QueueConsumer consumer =
        rig.consumer(QueueType.QUORUM).group("billing:eu").start(inbox, handler);
    rig.publish("old", "new");
    eventually(
        () ->
            assertThat(consumer.stats())
                .extracting("duplicates", "applied")
                .containsExactly(1L, 1L));
  }
}
