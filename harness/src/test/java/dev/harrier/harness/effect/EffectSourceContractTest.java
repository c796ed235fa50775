package dev.harrier.harness.effect;

import static dev.harrier.harness.effect.Effects.idsIn;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.SqlSpace;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.store.Store;
import dev.harrier.harness.stack.store.mongodb.MongoSpace;
import dev.harrier.harness.stack.store.redis.RedisSpace;
import dev.harrier.harness.subject.SharedStack;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.Subjects;
import dev.harrier.harness.topology.QueueSettings;
import dev.harrier.harness.topology.Topology;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;

/** What every {@link EffectSource} must do. A new one needs a line in {@link #SOURCES}. */
@ExtendWith(SharedStack.class)
@Tag("integration")
class EffectSourceContractTest {
  static final List<Case> SOURCES =
      List.of(
          new Case("source: file", true, (to, id) -> to.append(to.file(), id)),
          new Case(
              "source: log, pattern: 'shipped (\\S+)'",
              true,
              (to, id) -> to.append(to.log(), "shipped " + id)),
          new Case("source: redis, list: e", true, (to, id) -> to.redis(r -> r.rpush("e", id))),
          new Case(
              "source: redis, stream: e",
              true,
              (to, id) -> to.redis(r -> r.xadd("e", StreamEntryID.NEW_ENTRY, Map.of("id", id)))),
          new Case(
              "source: redis, counters: e", true, (to, id) -> to.redis(r -> r.hincrBy("e", id, 1))),
          new Case("source: redis, set: e", false, (to, id) -> to.redis(r -> r.sadd("e", id))),
          new Case("source: sql, query: SELECT id FROM e", true, Outside::insert),
          new Case("source: queue, queue: e", true, Outside::publish),
          new Case("source: http", true, Outside::post),
          new Case(
              "source: command, command: [cat, log], shows-duplicates: true",
              true,
              (to, id) -> to.append(to.log(), id)),
          new Case(
              "source: command, command: [sort, -u, log]",
              false,
              (to, id) -> to.append(to.log(), id)));

  /** Apart from the rest, since not every machine can fetch its server. */
  private static final Case MONGODB =
      new Case("source: mongodb, collection: e, field: id", true, Outside::insertDocument);

  @TempDir Path home;

  /** The keys of a subject's {@code effects}, and how its service would have an effect. */
  record Case(String keys, boolean showsDuplicates, Effect effect) {
    Subject subject(Path home) {
      return Subjects.with(home, "effects: {" + keys + "}");
    }

    @Override
    public String toString() {
      return keys;
    }
  }

  interface Effect {
    void have(Outside to, String id) throws Exception;
  }

  @Test
  void everyBuiltInSourceIsHeldToTheContract() {
    assertThat(Stream.concat(SOURCES.stream(), Stream.of(MONGODB)))
        .<Class<?>>map(each -> each.subject(home).effects().entries().get(0).source().getClass())
        .containsAll(new BuiltInEffectSources().records());
  }

  @ParameterizedTest
  @FieldSource("SOURCES")
  void showsEveryEffectAndARepeatAsOftenAsItIsRead(Case each, Stack stack) throws Exception {
    Subject subject = each.subject(home);
    try (Sandbox sandbox =
        stack.openSandbox(subject.stores().stream().map(Store::id).toArray(String[]::new))) {
      showsEveryEffect(each, subject, sandbox);
    }
  }

  @Test
  @Tag("slow")
  void soDoesMongoDb(Stack stack) throws Exception {
    showsEveryEffectAndARepeatAsOftenAsItIsRead(MONGODB, stack);
  }

  private void showsEveryEffect(Case each, Subject subject, Sandbox sandbox) throws Exception {
    Topology.prepare(sandbox, subject, QueueSettings.DEFAULT);
    Path log = Files.createFile(home.resolve("log"));
    try (EffectSource source = subject.openEffects(sandbox, home, () -> List.of(log)).get(0)) {
      assertThat(source.placeholders().keySet())
          .containsExactlyInAnyOrderElementsOf(
              subject.effects().entries().get(0).source().placeholders());
      Outside outside = new Outside(sandbox, source.placeholders(), log);

      haveAndSeeProgress(each, outside, source, "a");
      haveAndSeeProgress(each, outside, source, "b");
      assertThat(idsIn(source)).containsExactlyInAnyOrder("a", "b");

      if (each.showsDuplicates()) {
        haveAndSeeProgress(each, outside, source, "a");
      } else {
        each.effect().have(outside, "a");
      }
      List<String> all = each.showsDuplicates() ? List.of("a", "a", "b") : List.of("a", "b");
      assertThat(idsIn(source)).containsExactlyInAnyOrderElementsOf(all);
      assertThat(idsIn(source)).as("read again").containsExactlyInAnyOrderElementsOf(all);
      assertThat(source.showsDuplicates()).isEqualTo(each.showsDuplicates());
    }
  }

  private static void haveAndSeeProgress(Case each, Outside to, EffectSource source, String id)
      throws Exception {
    long before = source.progress();
    assertThat(source.progress()).as("with no new effect").isEqualTo(before);
    each.effect().have(to, id);
    await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(5))
        .until(() -> source.progress() != before);
  }

  /** The places where a service can have an effect. */
  record Outside(Sandbox sandbox, Map<String, String> placeholders, Path log) {
    Path file() {
      return Path.of(placeholders.get("effects.file"));
    }

    void append(Path file, String line) throws Exception {
      Files.writeString(file, line + "\n", APPEND);
    }

    void redis(Consumer<Jedis> command) {
      try (Jedis redis = sandbox.space(RedisSpace.class).connect()) {
        command.accept(redis);
      }
    }

    void insertDocument(String id) {
      MongoSpace space = sandbox.space(MongoSpace.class);
      try (var client = space.connect()) {
        client.getDatabase(space.database()).getCollection("e").insertOne(new Document("id", id));
      }
    }

    void insert(String id) throws Exception {
      sandbox.space(SqlSpace.class).applySchema("CREATE TABLE IF NOT EXISTS e (id text)");
      try (var connection = sandbox.space(SqlSpace.class).connect();
          var insert = connection.prepareStatement("INSERT INTO e VALUES (?)")) {
        insert.setString(1, id);
        insert.execute();
      }
    }

    void publish(String id) throws Exception {
      try (var connection = sandbox.connectionFactory().newConnection()) {
        Channel channel = connection.createChannel();
        channel.confirmSelect();
        channel.basicPublish(
            "", "e", new AMQP.BasicProperties.Builder().messageId(id).build(), new byte[0]);
        channel.waitForConfirmsOrDie(10_000);
      }
    }

    void post(String id) throws Exception {
      HttpRequest call =
          HttpRequest.newBuilder(URI.create(placeholders.get("effects.url")))
              .POST(HttpRequest.BodyPublishers.ofString(id))
              .build();
      HttpClient.newHttpClient().send(call, HttpResponse.BodyHandlers.discarding());
    }
  }
}
