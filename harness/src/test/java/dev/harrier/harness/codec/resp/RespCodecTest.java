package dev.harrier.harness.codec.resp;

import static dev.harrier.harness.codec.Conversation.CUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.codec.CodecContract;
import dev.harrier.harness.codec.Conversation;
import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Request;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RespCodecTest extends CodecContract {
  private static final String OK = "+OK\r\n";

  @Override
  protected ExchangeCodec codec() {
    return new RespCodec(Conversation.LABELS);
  }

  private static String array(String... words) {
    StringBuilder bytes = new StringBuilder("*" + words.length + "\r\n");
    for (String word : words) {
      bytes.append('$').append(word.length()).append("\r\n").append(word).append("\r\n");
    }
    return bytes.toString();
  }

  private static String commands(String... lines) {
    return String.join("", List.of(lines).stream().map(line -> array(line.split(" "))).toList());
  }

  private static String confirmed(char type, String kind, int count) {
    return type + "3\r\n+" + kind + "\r\n$1\r\nc\r\n:" + count + "\r\n";
  }

  @Override
  protected Conversation requestWith(String value) {
    return new Conversation("one").client(array("SET", "k", value));
  }

  @Override
  protected List<Conversation> conversations() {
    String multi = "MULTI SET seen:ID NX; RPUSH effects; EXEC";
    return List.of(
        new Conversation("a pipeline behind a login")
            .client(
                commands("AUTH secret", "SELECT 1", "GET a")
                    + CUT
                    + commands("PING", "DEL b")
                    + CUT,
                "GET a",
                "DEL b")
            .server(OK + OK + "$-1\r\n" + CUT + "+PONG\r\n:1\r\n" + CUT, "GET a", "DEL b"),
        new Conversation("inline and empty commands")
            .client("\r\n*0\r\nPING\r\nset \"a b\" 'c d' nx\n" + CUT, "SET a b NX")
            .server("+PONG\r\n-ERR no\r\n" + CUT, "SET a b NX"),
        new Conversation("nested replies, attributes and pushes")
            .client(commands("HELLO 3", "HGETALL h") + CUT, "HGETALL h")
            .server("%1\r\n+modules\r\n*0\r\n>2\r\n+invalidate\r\n*1\r\n$1\r\nk\r\n")
            .server("|1\r\n+a\r\n*1\r\n:1\r\n>1\r\n+pushed\r\n|1\r\n+ttl\r\n:3\r\n")
            .server(
                "%2\r\n$4\r\n\r\n\r\n\r\n~2\r\n_\r\n|1\r\n+a\r\n#t\r\n,1.5\r\n$0\r\n\r\n*-1\r\n"
                    + CUT,
                "HGETALL h"),
        new Conversation("a watched transaction")
            .client(commands("WATCH a") + CUT + commands("GET a") + CUT, "WATCH a", "+GET a")
            .server(OK + CUT + "$1\r\n1\r\n" + CUT, "WATCH a", "GET a")
            .client(commands("MULTI", "SET seen:100000001 1 NX", "RPUSH effects 100000001"))
            .server(OK + "+QUEUED\r\n+QUEUED\r\n")
            .client(commands("SET seen:100000002 1 NX", "EXEC") + CUT, "+" + multi)
            .server("+QUEUED\r\n*3\r\n+OK\r\n:1\r\n+OK\r\n" + CUT, multi)
            .client(commands("WATCH a") + CUT + commands("UNWATCH"), "WATCH a")
            .client(commands("MULTI", "DEL a", "DISCARD", "GET b") + CUT, "GET b")
            .server(OK + CUT + OK + OK + "+QUEUED\r\n" + OK + "_\r\n" + CUT, "WATCH a", "GET b"),
        new Conversation("subscriptions in RESP 2")
            .client(commands("SUBSCRIBE a b", "PSUBSCRIBE c", "PING"))
            .server(confirmed('*', "subscribe", 1) + confirmed('*', "subscribe", 2))
            .server(
                array("message", "a", "x") + confirmed('*', "psubscribe", 3) + array("pong", ""))
            .client(commands("UNSUBSCRIBE", "PUNSUBSCRIBE", "LRANGE l 0 2") + CUT, "LRANGE l")
            .server(confirmed('*', "unsubscribe", 2) + confirmed('*', "unsubscribe", 1))
            .server(array("pmessage", "c", "c", "x") + confirmed('*', "punsubscribe", 0))
            .server(array("message", "a", "x") + CUT, "LRANGE l"),
        new Conversation("subscriptions in RESP 3")
            .client(commands("SUBSCRIBE denied", "SUBSCRIBE a", "LRANGE l 0 2") + CUT, "LRANGE l")
            .server("-NOPERM\r\n" + confirmed('>', "subscribe", 1) + ">1\r\n+message\r\n")
            .server(array("message", "a", "x") + CUT, "LRANGE l"));
  }

  @Override
  protected List<Conversation> unreadable() {
    return List.of(
        new Conversation("replies turned off").client(commands("CLIENT REPLY OFF")),
        new Conversation("a reply to nothing").server(OK),
        new Conversation("a wrong length").client("*1\r\n$2\r\nPING\r\n"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          set seen:100000001 1 nx ex 60              | SET seen:ID NX EX
          SET state NX                               | SET state
          RPUSH effects a b c                        | RPUSH effects
          ZADD due NX 1 GET                          | ZADD due NX
          XADD events * id 100000001                 | XADD events
          XGROUP create events g $                   | XGROUP CREATE
          XREADGROUP GROUP g c COUNT 1 STREAMS s >   | XREADGROUP s
          EVALSHA abc 1 seen:100000001 v             | EVAL seen:ID
          EVAL return 1 seen:100000001 v             | EVAL seen:ID
          EVAL return 0 secret                       | EVAL
          MIGRATE host 1 k 0 5 AUTH secret           | MIGRATE
          """)
  void labelsHoldNoValues(String command, String label) {
    assertThat(new Conversation("one").client(commands(command)).requests(codec()))
        .map(Request::label)
        .containsExactly(label);
  }

  @Test
  void aKeyThatJavaSerializedIsNamedByItsString() {
    String command = array("GET", "\254\355\0\5t\0\16seen:100000001");

    assertThat(new Conversation("one").client(command).requests(codec()))
        .map(Request::label)
        .containsExactly("GET seen:ID");
  }

  @Test
  void aTransactionsTextHasAllItsCommands() {
    String bytes = commands("MULTI", "SET a 100000001", "RPUSH b 7 100000002", "EXEC");

    assertThat(new Conversation("one").client(bytes).requests(codec()).get(0).text())
        .contains(" 100000001 ", " 100000002 ");
  }
}
