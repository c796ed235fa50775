package dev.harrier.harness.codec.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.codec.Conversation;
import dev.harrier.harness.codec.Request;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatementParserTest {
  private static List<String> labelsOf(String sql) {
    return Messages.loggedIn("one")
        .client(Messages.query(sql))
        .requests(new PostgresCodec(Conversation.LABELS))
        .stream()
        .map(Request::label)
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          insert into Orders(a) values ('x;y'), (2)                   | INSERT INTO orders
          INSERT INTO "public"."Orders" SELECT * FROM b               | INSERT INTO public.Orders
          INSERT INTO t1 VALUES (1) ON CONFLICT DO UPDATE SET a = 1   | INSERT INTO t1
          /* a /* b; */ c; */ UPDATE ONLY stock SET a = 1 -- ; END    | UPDATE stock
          DELETE FROM outbox_2027_01 WHERE a = E'\\'; END'            | DELETE FROM outbox_*
          UPDATE a SET b = $x$ $$; END $x$, c = $1, d = 'it''s; END'  | UPDATE a
          SELECT extract(day FROM t), a IS DISTINCT FROM b FROM inbox | SELECT FROM inbox
          SELECT EXISTS (SELECT 1 FROM inbox WHERE id = 'x')          | SELECT FROM inbox
          SELECT * FROM inbox FOR UPDATE SKIP LOCKED                  | SELECT FROM inbox FOR UPDATE
          SELECT pg_advisory_xact_lock(hashtext('secret'))            | SELECT pg_advisory_xact_lock
          SELECT now(), book(1)                                       | SELECT book
          CALL book('secret')                                         | CALL book
          WITH n AS (INSERT INTO a VALUES (1) RETURNING 1) UPDATE b SET c = 1 | INSERT INTO a; UPDATE b
          WITH n AS (SELECT 1 FROM a FOR UPDATE) DELETE FROM b        | DELETE FROM b
          WITH n AS (SELECT 1 FROM a) SELECT * FROM n                 | SELECT FROM a
          BEGIN; DELETE FROM a; DELETE FROM a; end                    | DELETE FROM a; COMMIT
          abort                                                       | ROLLBACK
          SAVEPOINT s17                                               | SAVEPOINT
          ROLLBACK TO s17                                             | ROLLBACK TO SAVEPOINT
          ALTER ROLE r PASSWORD 'secret'                              | ALTER
          DO $$ BEGIN COMMIT; END $$                                  | DO
          """)
  void namesAStatementByItsVerbAndTable(String sql, String label) {
    assertThat(labelsOf(sql)).containsExactly(label);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "; -- ping",
        "BEGIN ISOLATION LEVEL SERIALIZABLE",
        "SET a = 1; SHOW a; DISCARD ALL; DEALLOCATE ALL",
        "SELECT 1",
        "SELECT pg_advisory_unlock_all(); CLOSE ALL; UNLISTEN *; RESET ALL;",
        "select pg_catalog.version()"
      })
  void housekeepingIsNoRequest(String sql) {
    assertThat(labelsOf(sql)).isEmpty();
  }

  @Test
  void noLiteralReachesALabelWhateverSurroundsIt() {
    List<String> pieces =
        List.of(
            ("SELECT INSERT INTO UPDATE DELETE FROM WITH AS CALL PREPARE EXECUTE FOR ( ) ; . , t"
                    + " 'secret' E'\\'secret' $$secret$$ $a$secret$a$ /*secret*/ --secret\n")
                .split(" "));
    Random random = new Random(1);
    for (int i = 0; i < 2_000; i++) {
      String sql =
          String.join(" ", random.ints(8, 0, pieces.size()).mapToObj(pieces::get).toList());

      assertThat(labelsOf(sql).toString()).as(sql).doesNotContainIgnoringCase("secret");
    }
  }
}
