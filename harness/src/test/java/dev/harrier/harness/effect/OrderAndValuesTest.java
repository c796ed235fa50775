package dev.harrier.harness.effect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.AMQP;
import dev.harrier.harness.effect.EffectSourceContractTest.Outside;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.SqlSpace;
import dev.harrier.harness.subject.SharedStack;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.Subjects;
import dev.harrier.harness.topology.QueueSettings;
import dev.harrier.harness.topology.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.StreamEntryID;

/** What each source shows of the order of its effects, and of their values. */
@ExtendWith(SharedStack.class)
@Tag("integration")
class OrderAndValuesTest {
  private static final String TABLE =
      "CREATE TABLE e (n bigserial, id text, amount numeric(8, 2), at timestamptz DEFAULT now(), exact timestamptz DEFAULT clock_timestamp())";
  private static final String GROUPS = "pattern: 'paid (?<amount>\\S+) for (?<id>\\S+)'";

  static final List<Case> SOURCES =
      List.of(
          new Case(
              "source: file, pointer: /id",
              (to, id, amount) -> to.append(to.file(), json(id, amount))),
          new Case(
              "source: file, " + GROUPS,
              (to, id, amount) -> to.append(to.file(), line(id, amount))),
          new Case(
              "source: log, flushed: true, " + GROUPS,
              (to, id, amount) -> to.append(to.log(), line(id, amount))),
          new Case(
              "source: redis, list: e, pointer: /id",
              (to, id, amount) -> to.redis(r -> r.rpush("e", json(id, amount)))),
          new Case(
              "source: redis, pointer: /id, list: e",
              (to, id, amount) -> to.redis(r -> r.lpush("e", json(id, amount)))),
          new Case(
              "source: redis, stream: e",
              (to, id, amount) ->
                  to.redis(
                      r ->
                          r.xadd(
                              "e", StreamEntryID.NEW_ENTRY, Map.of("id", id, "amount", amount)))),
          new Case(
              "source: sql, query: 'SELECT id, amount FROM e ORDER BY n'",
              OrderAndValuesTest::insert),
          new Case("source: queue, queue: e", OrderAndValuesTest::publish),
          new Case("source: http, pointer: /id", (to, id, amount) -> to.post(json(id, amount))),
          new Case(
              "source: command, command: [cat, log], shows-order: true, pointer: /id",
              (to, id, amount) -> to.append(to.log(), json(id, amount))));

  @TempDir Path home;

  record Case(String keys, Effect effect) {
    @Override
    public String toString() {
      return keys;
    }
  }

  interface Effect {
    void have(Outside to, String id, String amount) throws Exception;
  }

  private static String json(String id, String amount) {
    return "{\"id\": \"" + id + "\", \"amount\": " + amount + "}";
  }

  private static String line(String id, String amount) {
    return "paid " + amount + " for " + id;
  }

  private static void insert(Outside to, String id, String amount) throws Exception {
    try (var connection = to.sandbox().space(SqlSpace.class).connect();
        var insert =
            connection.prepareStatement("INSERT INTO e (id, amount) VALUES (?, ?::numeric)")) {
      insert.setString(1, id);
      insert.setString(2, amount);
      insert.execute();
    }
  }

  private static void publish(Outside to, String id, String amount) throws Exception {
    try (var connection = to.sandbox().connectionFactory().newConnection()) {
      var channel = connection.createChannel();
      channel.confirmSelect();
      channel.basicPublish(
          "",
          "e",
          new AMQP.BasicProperties.Builder().messageId(id).build(),
          json("", amount).getBytes(UTF_8));
      channel.waitForConfirmsOrDie(10_000);
    }
  }

  private EffectSource open(String keys, Sandbox sandbox, Path... logs) throws IOException {
    Subject subject =
        Subjects.with(home, "messages: {body: '${id} ${amount}'}\neffects: {" + keys + "}");
    if (subject.forwards()) {
      Topology.prepare(sandbox, subject, QueueSettings.DEFAULT);
    }
    return subject.openEffects(sandbox, home, () -> List.of(logs)).get(0);
  }

  private static List<String> recordsIn(EffectSource source) throws UnreadableEffects {
    List<String> records = new ArrayList<>();
    source.read(
        new EffectSink() {
          @Override
          public void accept(String id, int count, @Nullable String detail) {
            records.add(id);
          }

          @Override
          public void accept(
              String id, int count, @Nullable String detail, Map<String, String> values) {
            records.add(id + values);
          }
        });
    return records;
  }

  @Test
  void showsEachValueAndTheOldestEffectFirst(Sandbox sandbox) throws Exception {
    sandbox.space(SqlSpace.class).applySchema(TABLE);
    for (Case each : SOURCES) {
      Path log = Files.write(home.resolve("log"), new byte[0]);
      try (EffectSource source =
          open(each.keys() + ", values: {amount: '${amount}'}", sandbox, log)) {
        Outside outside = new Outside(sandbox, source.placeholders(), log);
        outside.redis(redis -> redis.del("e"));
        each.effect().have(outside, "b", "19.90");
        recordsIn(source);
        each.effect().have(outside, "c", "0.10");
        each.effect().have(outside, "a", "7.25");

        assertThat(recordsIn(source))
            .as("%s", each)
            .containsExactly("b{amount=19.90}", "c{amount=0.10}", "a{amount=7.25}");
        assertThat(source.hidesOrder()).as("%s", each).isEmpty();
      }
    }
  }

  @Test
  void aQueryShowsOrderOnlyByAColumnThatTheDatabaseCountsUp(Sandbox sandbox) throws Exception {
    sandbox
        .space(SqlSpace.class)
        .applySchema(
            TABLE
                +
"""
;
CREATE TABLE own (id bigserial);
CREATE TABLE "Counted" (n int GENERATED ALWAYS AS IDENTITY, id text);
CREATE TABLE cached (n int GENERATED ALWAYS AS IDENTITY (CACHE 20), id text);
CREATE SEQUENCE blocks INCREMENT 50;
CREATE TABLE pooled (n bigint DEFAULT nextval('blocks'), id text);
CREATE TABLE given (n serial, id text);
INSERT INTO "Counted" (id) VALUES ('a'), ('b');
INSERT INTO given VALUES (1, 'a');
CREATE TABLE keyed (n serial, id text UNIQUE);
CREATE TABLE marked (n serial, id text, done boolean);
INSERT INTO marked (id) VALUES ('a');
UPDATE marked SET done = true;
""");
    List<String> sound =
        List.of(
            "SELECT id FROM e ORDER BY n",
            "select e.id, n from e order by e.n asc; ",
            "SELECT id FROM \"Counted\" ORDER BY n",
            "SELECT id FROM e WHERE amount > 0 ORDER BY n",
            "SELECT k.id FROM keyed AS k ORDER BY n",
            "SELECT id FROM marked ORDER BY n",
            "SELECT id FROM e ORDER BY exact -- oldest first");
    List<String> unsound =
        List.of(
            "SELECT id FROM e",
            "SELECT id FROM e ORDER BY id",
            "SELECT id FROM e ORDER BY 1",
            "SELECT id FROM e ORDER BY amount",
            "SELECT id FROM e ORDER BY at",
            "SELECT id FROM e ORDER BY n DESC",
            "SELECT id FROM e ORDER BY amount, n",
            "SELECT id, amount AS n FROM e ORDER BY n",
            "SELECT id FROM cached ORDER BY n",
            "SELECT id FROM pooled ORDER BY n",
            "SELECT id FROM given ORDER BY n",
            "SELECT id, n FROM e UNION ALL SELECT id, n FROM \"Counted\" ORDER BY n",
            "SELECT id FROM own ORDER BY id",
            "SELECT id FROM (SELECT id FROM e ORDER BY n) x",
            "SELECT id FROM e -- ORDER BY n",
            "SELECT e.id FROM e JOIN own ON own.id::text = e.id ORDER BY n",
            "SELECT id FROM marked WHERE done ORDER BY n");

    for (String query : Stream.concat(sound.stream(), unsound.stream()).toList()) {
      try (EffectSource source = open("source: sql, query: '" + query + "'", sandbox)) {
        assertThat(source.hidesOrder().isEmpty()).as(query).isEqualTo(sound.contains(query));
        assertThat(source.hidesOrder().orElse("")).doesNotContain("could not be looked up");
      }
    }
    assertThatThrownBy(
            () ->
                open(
                    "source: sql, query: 'SELECT id, amount FROM e', values: {amuont: '${amount}'}",
                    sandbox))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("Did you mean \"amount\"");
  }

  @Test
  void saysWhyItCannotShowOrder(Sandbox sandbox) throws Exception {
    Path[] logs = {
      Files.writeString(home.resolve("1"), "paid 1 for a\n"),
      Files.writeString(home.resolve("2"), "paid 1 for b\n")
    };
    new Outside(sandbox, Map.of(), home).redis(redis -> redis.rpush("seen-once", "a", "b"));
    Map<String, String> reasons =
        Map.of(
            "source: log, flushed: true, " + GROUPS,
            "the logs of 2 processes",
            "source: redis, set: e",
            "keeps no order",
            "source: redis, counters: e",
            "keeps no order",
            "source: redis, list: seen-once",
            "at which end",
            "source: command, command: [cat, '1']",
            "set effects.shows-order");

    for (Map.Entry<String, String> each : reasons.entrySet()) {
      try (EffectSource source = open(each.getKey(), sandbox, logs)) {
        recordsIn(source);
        assertThat(source.hidesOrder()).get().asString().contains(each.getValue());
      }
    }
  }

  @Test
  void aListThatGrowsAtItsHeadIsReadBackwardsAcrossPages(Sandbox sandbox) throws Exception {
    List<String> ids = IntStream.range(0, 4_500).mapToObj(Integer::toString).toList();
    new Outside(sandbox, Map.of(), home)
        .redis(redis -> redis.lpush("e", ids.toArray(String[]::new)));

    try (EffectSource source = open("source: redis, list: e, newest: first", sandbox)) {
      assertThat(Effects.idsIn(source)).isEqualTo(ids);
    }
  }
}
