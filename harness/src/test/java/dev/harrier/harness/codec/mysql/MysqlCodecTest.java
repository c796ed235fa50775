package dev.harrier.harness.codec.mysql;

import static dev.harrier.harness.codec.Conversation.CUT;
import static dev.harrier.harness.codec.Conversation.LABELS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.codec.CodecContract;
import dev.harrier.harness.codec.Conversation;
import dev.harrier.harness.codec.ExchangeCodec;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MysqlCodecTest extends CodecContract {
  private static final long CLASSIC = 1 << 9;
  private static final long NO_EOF = CLASSIC | (1 << 24);
  private static final long CACHED_COLUMNS = NO_EOF | (1L << 36);
  private static final String INSERT = "INSERT INTO orders";
  private static final String SELECT = "SELECT FROM orders";
  private static final String COLUMN = packet(2, "\3def\0\0\0\1o");
  private static final String ERROR = packet(1, "\377\46\4#23000Duplicate");

  /** A little-endian number. */
  private static String number(long value, int bytes) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < bytes; i++) {
      text.append((char) ((value >>> (8 * i)) & 0xFF));
    }
    return text.toString();
  }

  private static String packet(int sequence, String body) {
    return number(body.length(), 3) + (char) sequence + body;
  }

  private static String query(String sql) {
    return packet(0, "\3" + sql);
  }

  private static String execute(int id, String values) {
    return packet(0, "\27" + number(id, 4) + "\0" + number(1, 4) + values);
  }

  private static String ok(int status) {
    return packet(1, "\0\1\0" + number(status, 2) + "\0\0");
  }

  private static String eof(int status) {
    return packet(3, "\376\0\0" + number(status, 2));
  }

  private static String prepared(int id, int columns, int parameters) {
    return packet(1, "\0" + number(id, 4) + number(columns, 2) + number(parameters, 2) + "\0\0\0");
  }

  private static Conversation loggedIn(String title, long flags) {
    String offer = "\376\367-\2\0\377\201\25" + "\0".repeat(6) + number(0x1D, 4);
    return new Conversation(title)
        .server(packet(0, "\n11.8.2-MariaDB\0" + "\1".repeat(12) + "\0" + offer))
        .client(packet(1, number(flags, 4) + "\0".repeat(24) + number(flags >>> 32, 4) + "app\0"))
        .server(packet(2, "\376mysql_native_password\0"))
        .client(packet(3, "\3a scramble that starts like a query"))
        .server(ok(2));
  }

  @Override
  protected ExchangeCodec codec() {
    return new MysqlCodec(LABELS);
  }

  @Override
  protected List<Conversation> conversations() {
    String rows = packet(1, "\1") + COLUMN + eof(1) + packet(4, "\0") + packet(5, "\373");
    return List.of(
        loggedIn("a transaction", CLASSIC)
            .client(query("BEGIN") + packet(0, "\16"))
            .server(ok(1) + ok(1))
            .client(query("select o from orders") + CUT, SELECT)
            .server(rows + eof(1) + CUT, SELECT)
            .client(query("insert into orders values (1)") + CUT, "+" + INSERT)
            .server(packet(1, "\377\377\377progress") + ERROR + CUT, INSERT)
            .client(query("commit") + CUT, "+COMMIT")
            .server(ok(2) + CUT, "COMMIT")
            .client(query("insert into orders values (1)") + CUT, INSERT)
            .server(ok(2) + CUT + ERROR, INSERT),
        loggedIn("several results, without EOF", NO_EOF)
            .client(query("call ship(1)") + CUT, "CALL ship")
            .server(packet(1, "\1") + COLUMN + packet(3, "\376\0\0\12\0\0\0") + ok(10))
            .server(ok(2) + CUT, "CALL ship"),
        loggedIn("a prepared statement with a cursor", CLASSIC)
            .client(packet(0, "\26select o from orders where o = ?"))
            .server(prepared(7, 1, 1) + COLUMN + eof(2) + COLUMN + eof(2))
            .client(execute(7, "\0\1\3\0" + number(5, 4)) + CUT, SELECT)
            .server(packet(1, "\1") + COLUMN + eof(0x42) + CUT, SELECT)
            .client(packet(0, "\34" + number(7, 4) + number(9, 4)))
            .server(packet(1, "\0\0\1a") + eof(0x82))
            .client(packet(0, "\31" + number(7, 4)) + execute(7, "") + CUT, "EXECUTE")
            .server(ERROR + CUT, "EXECUTE"),
        loggedIn("pipelined, with cached columns", CACHED_COLUMNS)
            .client(packet(0, "\26select o from orders") + execute(-1, "") + CUT, SELECT)
            .server(prepared(1, 1, 0) + COLUMN + packet(1, "\1\0") + packet(2, "\0\0\1a"))
            .server(packet(3, "\376\0\0\2\0\0\0") + CUT, SELECT)
            .client(
                packet(0, "\26insert into orders values (?)") + execute(-1, "\1\0") + CUT, INSERT)
            .server(ERROR + ERROR + CUT, INSERT),
        loggedIn("a file whose packet numbers wrap", CLASSIC)
            .client(query("load data local infile 'f' into table orders") + CUT, "LOAD")
            .server(packet(1, "\373f"))
            .client(packet(255, "a") + packet(0, "\3commit") + packet(1, ""))
            .server(ok(2) + CUT, "LOAD")
            .client(query("commit") + CUT, "COMMIT"));
  }

  @Override
  protected List<Conversation> unreadable() {
    return List.of(
        loggedIn("TLS", CLASSIC | (1 << 11)),
        loggedIn("compression", CLASSIC | (1 << 5)),
        loggedIn("replication", CLASSIC).client(packet(0, "\22")),
        loggedIn("a reply to nothing", CLASSIC).server(ok(2)));
  }

  @Override
  protected Conversation requestWith(String value) {
    return loggedIn("one value", CLASSIC).client(query("insert into t values ('" + value + "')"));
  }

  @Test
  void aPacketOfSeveralPartsIsOneRequest() {
    String sql = "\3insert into orders values ('";
    String first = packet(0, sql + "x".repeat(PacketReader.LONGEST_PART - sql.length()));
    Conversation huge = loggedIn("16 MiB", CLASSIC).client(first).client(packet(1, ""));

    assertThat(huge.play(codec())).map(Object::toString).containsExactly("6:4 " + INSERT);
  }

  @Test
  void binaryValuesAreSpeltOutWithTheTypesThatWereLastSent() {
    String types = "\10\0\376\0\5\0\374\0";
    String asDouble = number(Double.doubleToLongBits(100_000_002), 8);
    Conversation twice =
        loggedIn("values", NO_EOF)
            .client(packet(0, "\26insert into orders values (?, '?', ?, ?, ?)"))
            .client(packet(0, "\30" + number(-1, 4) + "\3\0ahead"))
            .client(execute(-1, "\2\1" + types + number(100_000_001, 8) + asDouble))
            .client(execute(-1, "\15\0\20" + "\21".repeat(16)));

    assertThat(twice.requests(codec()))
        .satisfiesExactly(
            first -> assertThat(first.text()).contains(" ahead 100000001 100000002 "),
            next -> assertThat(next.text()).contains("11111111-1111-").doesNotContain("ahead"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          INSERT IGNORE INTO `Orders` VALUES ('it\\'s; drop', "a;b")   | INSERT INTO Orders
          insert orders set o = 1 on duplicate key update n = n + 1   | INSERT INTO orders
          REPLACE LOW_PRIORITY INTO orders VALUES (1)                 | REPLACE INTO orders
          /* it's */ update `shop`.`stock` set n = 1; commit # ; end  | UPDATE shop.stock; COMMIT
          SET STATEMENT max_statement_time=1 FOR DELETE FROM inbox    | DELETE FROM inbox
          /*!40101 select o from orders for update */                 | SELECT FROM orders FOR UPDATE
          EXECUTE ship USING @id                                      | EXECUTE
          START TRANSACTION; SET autocommit=0; USE shop               | ~~
          /* ping */ SELECT 1 FROM DUAL                               | ~~
          SELECT @@version, DATABASE()                                | ~~
          """)
  void namesStatementsOfMysqlsDialect(String sql, String label) {
    assertThat(Sql.read(sql, LABELS).label()).isEqualTo(label);
  }
}
