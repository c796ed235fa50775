package dev.harrier.harness.effect;

import static dev.harrier.harness.effect.Effects.idsIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.store.postgres.PostgresDatabase;
import dev.harrier.harness.subject.Invariants;
import dev.harrier.harness.subject.SharedStack;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.Subjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedStack.class)
class SqlEffectsIT {
  @TempDir Path home;
  private Sandbox sandbox;

  @BeforeEach
  void use(Sandbox fresh) {
    sandbox = fresh;
  }

  private EffectSource open(String schema, String keys) throws IOException {
    Files.writeString(home.resolve("schema.sql"), schema);
    return Subjects.with(home, "schema: schema.sql\neffects: {source: sql, " + keys + "}")
        .openEffects(sandbox, home, List::of)
        .get(0);
  }

  private void execute(String sql) throws SQLException {
    try (Connection connection = sandbox.space(PostgresDatabase.class).connect()) {
      connection.createStatement().execute(sql);
    }
  }

  @Test
  void readsEveryRowOfATableThatTheServiceMakesLater() throws Exception {
    try (EffectSource source =
        open("\uFEFF\\restrict abc\r\nSELECT 1;\r\n", "query: 'SELECT o FROM t ORDER BY n;'")) {
      long before = source.progress();
      assertThatThrownBy(() -> idsIn(source))
          .isInstanceOf(UnreadableEffects.class)
          .hasMessageContaining("does not exist");

      execute(
          "CREATE TABLE t (n serial PRIMARY KEY, o int); INSERT INTO t (o) SELECT i % 12000 FROM generate_series(0, 12000) i");

      assertThat(source.progress()).isNotEqualTo(before);
      assertThat(idsIn(source)).hasSize(12_001).startsWith("0", "1").endsWith("11999", "0");
      assertThat(source.showsDuplicates()).isTrue();
    }
  }

  @Test
  void claimsToShowDuplicatesOnlyWhereThatIsProven() throws Exception {
    execute(
        """
        CREATE TABLE plain (o text);
        CREATE TABLE generated (k uuid DEFAULT gen_random_uuid() PRIMARY KEY, o text);
        CREATE TABLE keyed (o text PRIMARY KEY);
        CREATE TABLE serial_id (o serial PRIMARY KEY);
        CREATE TABLE other_key (o text, reference text UNIQUE);
        CREATE TABLE covering (n serial, o text, UNIQUE (o) INCLUDE (n));
        CREATE TABLE lowered (o text); CREATE UNIQUE INDEX ON lowered (lower(o));
        CREATE TABLE parted (o text PRIMARY KEY) PARTITION BY HASH (o);
        CREATE TABLE part PARTITION OF parted FOR VALUES WITH (MODULUS 1, REMAINDER 0);
        CREATE VIEW folded AS SELECT DISTINCT o FROM plain;
        CREATE TABLE events (id serial PRIMARY KEY, payload jsonb);
        CREATE TABLE booked (n int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, o text)
          PARTITION BY RANGE (n);
        CREATE TABLE booked_rest PARTITION OF booked DEFAULT;
        """);
    List<String> proven =
        List.of(
            "o FROM plain",
            "payload->>'id' FROM events",
            "o FROM booked",
            "o FROM generated WHERE o <> '' ORDER BY 1",
            "o FROM plain UNION ALL SELECT o FROM generated");
    List<String> doubtful =
        List.of(
            "o FROM keyed",
            "n FROM booked",
            "id::text FROM events",
            "o::text FROM serial_id",
            "o FROM other_key",
            "o FROM covering",
            "o FROM lowered",
            "o FROM parted",
            "o FROM folded",
            "o FROM plain GROUP BY o",
            "o FROM plain LIMIT 5",
            "o FROM plain UNION SELECT o FROM generated",
            "o FROM plain WHERE o IN (SELECT o FROM generated)",
            "o FROM plain WHERE ctid = (SELECT min(ctid) FROM plain)");

    for (String query : Stream.concat(proven.stream(), doubtful.stream()).toList()) {
      try (EffectSource source = open("", "query: \"SELECT " + query + "\"")) {
        idsIn(source);
        assertThat(source.showsDuplicates()).as(query).isEqualTo(proven.contains(query));
      }
    }
  }

  @Test
  void anUpsertWithNoKeyIsNoticed() throws Exception {
    try (EffectSource source = open("CREATE TABLE t (o text)", "query: SELECT o FROM t")) {
      execute("INSERT INTO t VALUES ('a'); DELETE FROM t; INSERT INTO t VALUES ('a')");

      await()
          .untilAsserted(
              () -> {
                assertThat(idsIn(source)).containsExactly("a");
                assertThat(source.hidesDuplicates().orElse("")).contains("updated or deleted");
              });
    }
  }

  @Test
  void aCounterShowsDuplicatesAndACountOfAKeyedTableDoesNot() throws Exception {
    try (EffectSource counter =
            open(
                "CREATE TABLE t (o text PRIMARY KEY, n int); INSERT INTO t VALUES ('a', 1), ('b', 0)",
                "query: 'SELECT o, n FROM t', count: n");
        EffectSource grouped =
            open("", "query: 'SELECT o, count(*) AS n FROM t GROUP BY o', count: n");
        EffectSource vouched = open("", "query: SELECT o FROM t, shows-duplicates: true")) {
      long before = counter.progress();
      execute("UPDATE t SET n = 2 WHERE o = 'a'");

      assertThat(counter.progress()).isNotEqualTo(before);
      assertThat(idsIn(counter)).containsExactly("a", "a");
      assertThat(idsIn(grouped)).hasSameElementsAs(idsIn(vouched));
      assertThat(Stream.of(counter, grouped, vouched).map(EffectSource::showsDuplicates))
          .containsExactly(true, false, true);
    }
  }

  @Test
  void refusesBadSqlAtOnceAndARowWithoutAnIdAtTheEnd() throws Exception {
    assertThatThrownBy(() -> open("CREATE TABEL t ()", "query: SELECT 1"))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("schema.sql", "TABEL");
    assertThatThrownBy(() -> open("CREATE TABLE t (o text)", "query: SELECT p FROM t"))
        .isInstanceOf(InputException.class);
    try (EffectSource source = open("INSERT INTO t VALUES (NULL)", "query: SELECT o FROM t")) {
      assertThatThrownBy(() -> idsIn(source)).hasMessage("row 1 has no id.");
    }
  }

  @Test
  void invariantsCompareOneValueAndChangeNothing() throws Exception {
    execute("CREATE TABLE stock AS SELECT 7.00 AS n");
    Subject subject =
        Subjects.with(
            """
        invariants:
          - {name: balance, query: "SELECT 10 - n FROM stock", equals: "${applied}"}
          - {name: oversold, query: "SELECT n + ${applied} FROM stock", equals: 11}
          - {name: positive, query: "SELECT n > 0 FROM stock", equals: true}
          - {name: absent, query: "SELECT n FROM stock WHERE false", equals: 0}
        """);

    assertThat(Invariants.evaluate(subject, sandbox, 3))
        .extracting(Invariants.Outcome::holds)
        .containsExactly(true, false, true, false);
    for (String query : List.of("VALUES (1), (1)", "DELETE FROM stock RETURNING 1")) {
      Subject wrong = Subjects.with("invariants: [{name: n, query: '" + query + "', equals: 1}]");
      assertThatThrownBy(() -> Invariants.evaluate(wrong, sandbox, 3))
          .isInstanceOf(UnreadableEffects.class);
    }
  }
}
