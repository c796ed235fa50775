package dev.harrier.harness.effect;

import static dev.harrier.harness.effect.Effects.idsIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.SqlSpace;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.store.mysql.MysqlDatabase;
import dev.harrier.harness.stack.store.mysql.MysqlStore;
import dev.harrier.harness.stack.store.postgres.PostgresStore;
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
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedStack.class)
class MysqlEffectsIT {
  @TempDir Path home;
  private Sandbox sandbox;

  @BeforeEach
  void openSandbox(Stack stack) {
    sandbox = stack.openSandbox(MysqlStore.ID);
  }

  @AfterEach
  void closeSandbox() {
    sandbox.close();
  }

  private EffectSource open(String schema, String keys) throws IOException {
    Files.writeString(home.resolve("schema.sql"), schema);
    return Subjects.with(home, "schema: schema.sql\neffects: {source: sql, " + keys + "}")
        .openEffects(sandbox, home, List::of)
        .get(0);
  }

  private void execute(String script) throws SQLException {
    sandbox.space(MysqlDatabase.class).applySchema(script);
  }

  @Test
  void readsEveryRowOfATableThatTheServiceMakesLater() throws Exception {
    try (EffectSource source = open("", "query: 'SELECT o FROM t ORDER BY n;'")) {
      long before = source.progress();
      assertThatThrownBy(() -> idsIn(source))
          .isInstanceOf(UnreadableEffects.class)
          .hasMessageContaining("doesn't exist");

      execute(
          "CREATE TABLE t (n serial, o int); INSERT INTO t (o) SELECT seq % 12000 FROM seq_0_to_12000");
      assertThat(source.progress()).isNotEqualTo(before).isEqualTo(12_001);
      assertThat(idsIn(source)).hasSize(12_001).startsWith("0", "1").endsWith("11999", "0");
      assertThat(source.showsDuplicates()).isTrue();

      execute("INSERT INTO t (o) VALUES (1)");
      assertThat(source.progress()).isEqualTo(12_002);
    }
  }

  @Test
  void anAutoIncrementColumnShowsOrderOnlyOnTheUsersWord() throws Exception {
    execute("CREATE TABLE t (n serial, o text); INSERT INTO t VALUES (2, 'b'), (1, 'a')");
    String query = "query: SELECT o FROM t ORDER BY n";

    try (EffectSource source = open("", query)) {
      assertThat(idsIn(source)).as("not the order of the writes").containsExactly("a", "b");
      assertThat(source.hidesOrder()).get().asString().contains("set effects.shows-order");
    }
    try (EffectSource source = open("", query + ", shows-order: true")) {
      assertThat(source.hidesOrder()).isEmpty();
    }
  }

  @Test
  void takesADumpWithItsTriggersAndViews() throws Exception {
    String dump =
        """
        /*M!999999\\- enable the sandbox mode */
        -- MariaDB dump
        /*!40101 SET NAMES utf8mb4 */;
        CREATE TABLE `t` (`o` varchar(9)) ENGINE=InnoDB;
        DELIMITER ;;
        /*!50003 CREATE*/ /*!50017 DEFINER=`root`@`localhost`*/ /*!50003 TRIGGER mark
        BEFORE INSERT ON t FOR EACH ROW BEGIN SET NEW.o = concat(NEW.o, ';'); END */;;
        DELIMITER ;
        /*!50001 CREATE ALGORITHM=UNDEFINED */
        /*!50013 DEFINER=`root`@`localhost` SQL SECURITY DEFINER */
        /*!50001 VIEW `v` AS select `o` from `t` */;
        LOCK TABLES `t` WRITE;
        INSERT INTO `t` VALUES ('é'),('É');
        UNLOCK TABLES;
        """;

    try (EffectSource source =
        open("\uFEFF" + dump.replace("\n", "\r\n"), "query: SELECT o FROM v")) {
      assertThat(idsIn(source)).containsExactly("é;", "É;");
    }
  }

  @Test
  void claimsToShowDuplicatesOnlyWhereThatIsProven() throws Exception {
    execute(
        """
        CREATE TABLE plain (o varchar(40), `limit` int, KEY (o));
        CREATE TABLE drawn (k char(36) DEFAULT uuid() PRIMARY KEY, o varchar(40));
        CREATE TABLE keyed (o varchar(40) PRIMARY KEY);
        CREATE TABLE other_key (n serial, o text, reference varchar(9) COLLATE utf8mb4_general_ci UNIQUE);
        CREATE TABLE long_key (o text UNIQUE);
        CREATE TABLE prefix (k char(36) DEFAULT uuid(), o text, UNIQUE (k(2)));
        CREATE TABLE lowered (o varchar(40), l varchar(40) AS (lower(o)) UNIQUE);
        CREATE TABLE paired (n int AUTO_INCREMENT, o varchar(40), PRIMARY KEY (n, o));
        CREATE TABLE events (Id int AUTO_INCREMENT PRIMARY KEY, payload json);
        CREATE VIEW listed AS SELECT o AS x FROM plain WHERE o <> '';
        CREATE VIEW of_keyed AS SELECT o FROM keyed;
        CREATE VIEW folded AS SELECT DISTINCT o FROM plain;
        CREATE VIEW cut AS SELECT o FROM plain LIMIT 5;
        CREATE FUNCTION is_first(x text) RETURNS int RETURN 1;
        """);
    List<String> proven =
        List.of(
            "o FROM plain",
            "o, `limit` FROM plain p WHERE o <> 'it''s group by'",
            "json_value(payload, '$.id'), id FROM events",
            "o FROM paired",
            "x FROM listed",
            "o FROM (SELECT o FROM plain) inside",
            "o FROM drawn WHERE o <> '' ORDER BY 1",
            "o FROM plain UNION ALL SELECT o FROM drawn");
    List<String> doubtful =
        List.of(
            "o FROM keyed",
            "o FROM keyed plain",
            "o FROM of_keyed",
            "ID FROM events",
            "cast(id AS char) FROM events",
            "o FROM other_key",
            "o FROM long_key",
            "o FROM prefix",
            "o FROM lowered",
            "o FROM folded",
            "o FROM cut",
            "DISTINCT o FROM plain",
            "o FROM plain GROUP BY o",
            "o FROM plain LIMIT 5",
            "o FROM plain FETCH FIRST 5 ROWS ONLY",
            "o FROM plain WHERE rownum() < 5",
            "o FROM plain WHERE o <> '" + "x".repeat(70_000) + "' LIMIT 5",
            "coalesce(max(o), 'a') FROM plain",
            "o FROM plain WHERE is_first(o)",
            "o FROM (SELECT DISTINCT o FROM plain) inside",
            "plain.o FROM plain, drawn",
            "o FROM plain UNION SELECT o FROM drawn",
            "o FROM plain UNION ALL SELECT o FROM keyed",
            "o FROM plain WHERE o IN (SELECT o FROM drawn)",
            "o FROM plain WHERE NOT EXISTS (SELECT 1 FROM drawn WHERE k > plain.o)");

    SoftAssertions softly = new SoftAssertions();
    for (String query : Stream.concat(proven.stream(), doubtful.stream()).toList()) {
      try (EffectSource source = open("", "query: \"SELECT " + query + "\"")) {
        idsIn(source);
        softly
            .assertThat(source.showsDuplicates())
            .as("%.80s: %s", query, source.hidesDuplicates())
            .isEqualTo(proven.contains(query));
      }
    }
    softly.assertAll();
  }

  @Test
  void anUpsertWithNoKeyIsNoticed() throws Exception {
    execute("CREATE TABLE deleted (o text); CREATE TABLE updated (o text, n int)");
    try (Connection service = sandbox.space(SqlSpace.class).connect()) {
      for (String sql :
          List.of(
              "INSERT INTO deleted VALUES ('a')",
              "DELETE FROM deleted WHERE o = 'a'",
              "INSERT INTO updated VALUES ('a', 1)",
              "UPDATE updated SET n = 2")) {
        service.createStatement().execute(sql);
      }

      for (String table : List.of("deleted", "updated")) {
        try (EffectSource source = open("", "query: SELECT o FROM " + table)) {
          idsIn(source);
          assertThat(source.hidesDuplicates().orElse("")).contains(table + " were updated or");
        }
      }
    }
  }

  @Test
  void aCounterShowsDuplicates() throws Exception {
    try (EffectSource counter =
        open(
            "CREATE TABLE t (o char PRIMARY KEY, `how many` int); INSERT INTO t VALUES ('a', 1)",
            "query: 'SELECT * FROM t', count: how many")) {
      execute("INSERT INTO t VALUES ('a', 1) ON DUPLICATE KEY UPDATE `how many` = 2");

      assertThat(counter.progress()).isEqualTo(2);
      assertThat(idsIn(counter)).containsExactly("a", "a");
      assertThat(counter.showsDuplicates()).isTrue();
    }
  }

  @Test
  void refusesBadSqlAtOnceAndARowWithoutAnIdAtTheEnd() throws Exception {
    assertThatThrownBy(() -> open("CREATE TABLE t (o text); CREATE TABEL u", "query: SELECT 1"))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("schema.sql", "MariaDB", "TABEL");
    for (String query : List.of("SELECT p FROM t", "SELEC o FROM t", "SELECT o, o FROM t")) {
      assertThatThrownBy(() -> open("", "query: '" + query + "'"))
          .isInstanceOf(InputException.class);
    }
    try (EffectSource source = open("INSERT INTO t VALUES (NULL)", "query: SELECT o FROM t")) {
      assertThatThrownBy(() -> idsIn(source)).hasMessage("row 1 has no id.");
    }
  }

  @Test
  void invariantsCompareOneValueAndChangeNothing() throws Exception {
    execute("CREATE TABLE stock AS SELECT 7.00 AS n");
    for (String query : List.of("DELETE FROM stock RETURNING 1", "DROP TABLE stock")) {
      Subject wrong = Subjects.with("invariants: [{name: n, query: '" + query + "', equals: 1}]");
      assertThatThrownBy(() -> Invariants.evaluate(wrong, sandbox, 3))
          .isInstanceOf(UnreadableEffects.class);
    }
    Subject subject =
        Subjects.with(
            """
            invariants:
              - {name: balance, query: "SELECT 10 - n FROM stock", equals: "${applied}"}
              - {name: oversold, query: "SELECT n + ${applied} FROM stock", equals: 11}
              - {name: positive, query: "SELECT n > 0 FROM stock", equals: 1}
            """);

    assertThat(Invariants.evaluate(subject, sandbox, 3))
        .extracting(Invariants.Outcome::holds)
        .containsExactly(true, false, true);
  }

  @Test
  void aUserSeesOnlyItsOwnDatabaseWhichGoesDespiteAnOpenTransaction(Stack stack) throws Exception {
    Sandbox other = stack.openSandbox(MysqlStore.ID);
    MysqlDatabase theirs = other.space(MysqlDatabase.class);
    theirs.applySchema("CREATE TABLE t (o int)");
    assertThatThrownBy(() -> execute("SELECT * FROM " + theirs.name() + ".t"))
        .hasMessageContaining("denied");

    try (Connection left = theirs.connect()) {
      left.setAutoCommit(false);
      left.createStatement().execute("INSERT INTO t VALUES (1)");
      other.close();

      assertThat(left.isValid(5)).isFalse();
      assertThatThrownBy(theirs::connect).hasMessageContaining("denied");
    }
  }

  @Test
  void withBothSqlStoresTheSubjectsSqlGoesToPostgres(Stack stack) {
    try (Sandbox both = stack.openSandbox(MysqlStore.ID, PostgresStore.ID)) {
      assertThat(both.space(SqlSpace.class)).isSameAs(both.spaces().get(PostgresStore.ID));
    }
  }
}
