package dev.harrier.harness.codec.postgres;

import static dev.harrier.harness.codec.Conversation.CUT;
import static dev.harrier.harness.codec.postgres.Messages.BOUND;
import static dev.harrier.harness.codec.postgres.Messages.COMPLETE;
import static dev.harrier.harness.codec.postgres.Messages.ERROR;
import static dev.harrier.harness.codec.postgres.Messages.EXECUTE;
import static dev.harrier.harness.codec.postgres.Messages.FLUSH;
import static dev.harrier.harness.codec.postgres.Messages.IDLE;
import static dev.harrier.harness.codec.postgres.Messages.OPEN;
import static dev.harrier.harness.codec.postgres.Messages.ROW;
import static dev.harrier.harness.codec.postgres.Messages.SSL_REQUEST;
import static dev.harrier.harness.codec.postgres.Messages.STARTUP;
import static dev.harrier.harness.codec.postgres.Messages.SYNC;
import static dev.harrier.harness.codec.postgres.Messages.bind;
import static dev.harrier.harness.codec.postgres.Messages.execute;
import static dev.harrier.harness.codec.postgres.Messages.int32;
import static dev.harrier.harness.codec.postgres.Messages.loggedIn;
import static dev.harrier.harness.codec.postgres.Messages.message;
import static dev.harrier.harness.codec.postgres.Messages.parse;
import static dev.harrier.harness.codec.postgres.Messages.query;
import static dev.harrier.harness.codec.postgres.Messages.run;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.codec.CodecContract;
import dev.harrier.harness.codec.Conversation;
import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Request;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class PostgresCodecTest extends CodecContract {
  private static final String INSERT = "INSERT INTO a";
  private static final String UPDATE = "UPDATE b";
  private static final String DONE = BOUND + COMPLETE;

  @Override
  protected ExchangeCodec codec() {
    return new PostgresCodec(Conversation.LABELS);
  }

  @Override
  protected Conversation requestWith(String value) {
    return loggedIn("one").client(run(INSERT, value));
  }

  @Override
  protected List<Conversation> conversations() {
    return List.of(
        new Conversation("a cancel request").client(int32(16) + int32(80_877_102) + "12345678"),
        new Conversation("a login, and a query that does not wait for its end")
            .client(SSL_REQUEST)
            .server("N")
            .client(STARTUP)
            .server(message('R', int32(3)))
            .client(message('p', "secret\0") + query(INSERT) + CUT, INSERT)
            .server(message('R', int32(0)) + message('K', "12345678") + IDLE)
            .server(message('N', "\0") + COMPLETE + CUT + message('A', "1234c\0\0") + IDLE, INSERT),
        loggedIn("simple queries")
            .client(query("BEGIN") + query("") + query(INSERT) + CUT, INSERT)
            .server(COMPLETE + OPEN + message('I', "") + OPEN + COMPLETE + CUT + OPEN, INSERT)
            .client(query(UPDATE + ";; END;") + CUT, "+UPDATE b; COMMIT")
            .server(COMPLETE + COMPLETE + CUT + IDLE, "UPDATE b; COMMIT")
            .client(query("BEGIN; " + INSERT + "; COMMIT; BEGIN") + CUT, INSERT + "; COMMIT")
            .server(ERROR + CUT + IDLE, INSERT + "; COMMIT")
            .client(query(INSERT) + CUT + query(UPDATE) + CUT, INSERT, UPDATE),
        loggedIn("a pipelined transaction")
            .client(
                run("BEGIN") + run(INSERT) + CUT + run(UPDATE) + CUT + SYNC, INSERT, "+" + UPDATE)
            .server(DONE + DONE + CUT + DONE + CUT + OPEN, INSERT, UPDATE)
            .client(run("COMMIT") + CUT + SYNC + run(INSERT) + CUT + SYNC, "+COMMIT", INSERT)
            .server(DONE + CUT + IDLE + DONE + CUT + IDLE, "COMMIT", INSERT),
        loggedIn("an error that skips to Sync")
            .client(run(INSERT) + CUT + run(UPDATE) + CUT + FLUSH, INSERT, "+" + UPDATE)
            .server(ERROR + CUT, INSERT + " & " + UPDATE)
            .client(run("CALL c()") + CUT + SYNC + run(INSERT) + CUT + SYNC, "+CALL c", INSERT)
            .server(IDLE + CUT + DONE + CUT + IDLE, "CALL c", INSERT),
        loggedIn("a Sync that waits for the result")
            .client(run(INSERT) + CUT + FLUSH, INSERT)
            .server(DONE + CUT, INSERT)
            .client(SYNC + CUT, "+COMMIT")
            .server(IDLE + CUT, "COMMIT")
            .client(SYNC + run(INSERT) + CUT + FLUSH, INSERT)
            .server(IDLE + ERROR + CUT, INSERT)
            .client(SYNC)
            .server(IDLE),
        loggedIn("named statements and a suspended portal")
            .client(parse("s", "SELECT * FROM t") + parse("u", UPDATE) + SYNC + query("BEGIN"))
            .server(message('1', "") + message('1', "") + IDLE + COMPLETE + OPEN)
            .client(bind("p", "s") + bind("", "u") + execute("p") + CUT + SYNC, "SELECT FROM t")
            .server(ROW + message('s', "") + CUT + OPEN, "SELECT FROM t")
            .client(EXECUTE + CUT + execute("p") + CUT + SYNC, "+" + UPDATE, "+SELECT FROM t")
            .server(COMPLETE + CUT + ROW + COMPLETE + CUT + OPEN, UPDATE, "SELECT FROM t")
            .client(message('C', "Su\0") + bind("", "u") + EXECUTE + CUT, "+EXECUTE"),
        loggedIn("PREPARE and EXECUTE")
            .client(query("PREPARE Put (int) AS INSERT INTO a VALUES ($1)"))
            .client(query("EXECUTE put(1)") + CUT + bind("", "put") + EXECUTE + CUT, INSERT, INSERT)
            .server(COMPLETE + IDLE + COMPLETE + CUT + IDLE + COMPLETE + CUT, INSERT, INSERT),
        loggedIn("COPY, during which a Sync is ignored")
            .client(run("COPY a (x) FROM STDIN") + SYNC)
            .server(BOUND + message('G', "\0\0\0"))
            .client(message('d', "1\n") + message('c', "") + CUT + SYNC, "COPY a")
            .client(query(UPDATE) + CUT, UPDATE)
            .server(COMPLETE + CUT + IDLE + COMPLETE + CUT + IDLE, "COPY a", UPDATE)
            .client(query("COPY a FROM STDIN"))
            .server(message('G', "\0\0\0") + ERROR + IDLE)
            .client(message('c', "") + query("COPY a TO STDOUT") + CUT, "COPY a")
            .server(message('H', "\0\0\0") + message('c', "") + COMPLETE + CUT + IDLE, "COPY a"));
  }

  @Override
  protected List<Conversation> unreadable() {
    return List.of(
        new Conversation("encryption").client(SSL_REQUEST).server("S"),
        new Conversation("HTTP").client("GET / HTTP/1.1\r\n\r\n"),
        loggedIn("a negative length").client("Q" + int32(-1)),
        loggedIn("a reply to nothing").server(COMPLETE));
  }

  @Test
  void binaryParametersAreSpeltOut() {
    String uuid =
        new String(HexFormat.of().parseHex(Conversation.UUID_ID.replace("-", "")), ISO_8859_1);
    String array =
        int32(1) + int32(0) + int32(23) + int32(1) + int32(1) + int32(4) + int32(100000003);
    String bytes = run(INSERT, int32(100000001), int32(0) + int32(100000002), array, uuid, "abc");

    assertThat(loggedIn("one").client(bytes).requests(codec()).get(0).text())
        .contains(INSERT, " 100000001 ", " 100000002 ", " 100000003 ", Conversation.UUID_ID, "abc");
  }

  @Test
  void theRowsOfACopyAreItsText() {
    String header = "PGCOPY\n\377\r\n\0" + int32(0) + int32(0);
    String binary = header + "\0\2" + int32(-1) + int32(4) + int32(100000001) + "\377\377";
    for (String rows : List.of("a\t100000001\n", binary)) {
      String data = message('d', rows.substring(0, 5)) + message('d', rows.substring(5));
      Conversation copy =
          loggedIn("one").client(query("COPY a FROM STDIN") + data + message('c', ""));

      assertThat(copy.requests(codec()).get(0).text()).contains("100000001");
    }
  }

  @Test
  void forgetsTheLongestUnusedStatementWhenItHasTooMany() {
    Conversation many = loggedIn("many");
    for (int i = 0; i < 50; i++) {
      many.client(parse("s" + i, INSERT + " ".repeat(200_000)));
    }
    many.client(bind("", "s0") + EXECUTE + bind("", "s49") + EXECUTE);

    assertThat(many.requests(codec())).map(Request::label).containsExactly("EXECUTE", INSERT);
  }
}
