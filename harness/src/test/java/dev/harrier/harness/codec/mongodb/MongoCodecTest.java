package dev.harrier.harness.codec.mongodb;

import static dev.harrier.harness.codec.Conversation.CUT;
import static dev.harrier.harness.codec.Conversation.LABELS;
import static dev.harrier.harness.codec.Conversation.UUID_ID;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.codec.CodecContract;
import dev.harrier.harness.codec.Conversation;
import dev.harrier.harness.codec.ExchangeCodec;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.bson.RawBsonDocument;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MongoCodecTest extends CodecContract {
  private static final int CHECKSUM = 1;
  private static final int MORE_TO_COME = 2;
  private static final int EXHAUST_ALLOWED = 1 << 16;
  private static final String OK = body("{ok: 1}");

  @Override
  protected ExchangeCodec codec() {
    return new MongoCodec(LABELS);
  }

  @Override
  protected List<Conversation> conversations() {
    String insert = body("{insert: 'orders_2031'}") + sequence("{n: 100000001}", "{n: 2}");
    return List.of(
        new Conversation("a handshake, a login and a ping are no steps")
            .client(
                message(
                    1, 0, 2004, 0, "admin.$cmd\0" + int32(0) + int32(-1) + bson("{isMaster: 1}")))
            .server(message(9, 1, 1, 8, "\0".repeat(12) + int32(1) + bson("{ok: 1}")))
            .client(request(2, 0, body("{saslContinue: 1, payload: 'secret'}")))
            .server(reply(2))
            .client(request(3, 0, body("{ping: 1}")))
            .server(reply(3))
            .client(request(4, 0, insert) + CUT, "insert orders_*")
            .server(reply(4) + CUT, "insert orders_*"),
        new Conversation("a streaming hello")
            .client(request(1, EXHAUST_ALLOWED, body("{hello: 1, maxAwaitTimeMS: 10000}")))
            .server(message(7, 1, 2013, MORE_TO_COME, OK) + message(8, 7, 2013, MORE_TO_COME, OK))
            .server(reply(8)),
        new Conversation("an exhaust cursor")
            .client(request(1, 0, body("{find: 'orders'}")) + CUT, "find orders")
            .server(reply(1) + CUT, "find orders")
            .client(request(2, EXHAUST_ALLOWED, body("{getMore: 5, collection: 'orders'}")))
            .server(message(7, 2, 2013, MORE_TO_COME, OK) + reply(7))
            .client(request(3, 0, body("{aggregate: 1}")) + CUT, "aggregate")
            .server(reply(3) + CUT, "aggregate"),
        new Conversation("the next reply stands for unacknowledged writes")
            .client(request(1, MORE_TO_COME, body("{insert: 'a'}")) + CUT, "insert a")
            .client(request(2, MORE_TO_COME, body("{endSessions: []}")))
            .client(request(3, 0, body("{find: 'b'}")) + CUT, "find b")
            .server(reply(3) + CUT, "find b & insert a"),
        new Conversation("a checksum, and a body that follows its documents")
            .client(
                request(1, CHECKSUM, sequence("{}") + body("{update: 'a'}") + "crc!") + CUT,
                "update a")
            .server(reply(1) + CUT, "update a"),
        transactions());
  }

  private static Conversation transactions() {
    Conversation talk = new Conversation("only a transaction's own commands go on with it");
    String[][] commands = {
      {"insert: 'inbox', startTransaction: true, autocommit: false", "1", "1", "insert inbox"},
      {"insert: 'orders', autocommit: false", "1", "1", "+insert orders"},
      {"commitTransaction: 1, autocommit: false", "1", "1", "+commitTransaction"},
      {"insert: 'inbox', startTransaction: true, autocommit: false", "1", "2", "insert inbox"},
      {"abortTransaction: 1, autocommit: false", "2", "2", "abortTransaction"},
      {"insert: 'retryable'", "2", "3", "insert retryable"},
      {"insert: 'retryable'", "2", "3", "insert retryable"}
    };
    for (String[] each : commands) {
      String json =
          "{%s, lsid: {id: UUID('%s')}, txnNumber: NumberLong(%s)}"
              .formatted(each[0], UUID_ID.replaceFirst(".", each[1]), each[2]);
      talk.client(request(1, 0, body(json)) + CUT, each[3])
          .server(reply(1) + CUT, each[3].replace("+", ""));
    }
    return talk;
  }

  @Override
  protected List<Conversation> unreadable() {
    return List.of(
        new Conversation("compressed").client(message(1, 0, 2012, 2013, "\1\0\0\0\2x")),
        new Conversation("HTTP").client("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"),
        new Conversation("a reply to nothing").server(reply(1)),
        new Conversation("a reply to another request")
            .client(request(1, 0, body("{ping: 1}")))
            .server(reply(2)));
  }

  @Override
  protected Conversation requestWith(String value) {
    return insertOf("'" + value + "'");
  }

  private static Conversation insertOf(String json) {
    return new Conversation("one insert")
        .client(request(1, 0, body("{insert: 'a', documents: [{v: " + json + "}]}")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "100000001",
        "NumberLong(100000001)",
        "100000001.0",
        "{'100000001': true}",
        "{$binary: {base64: 'MTAwMDAwMDAx', subType: '00'}}",
        "[null, true, ISODate('2031-01-01T00:00:00Z'), ObjectId('0123456789abcdef01234567'), /a/i,"
            + " NumberDecimal('1.5'), Timestamp(1, 1), MinKey, {$code: 'f', $scope: {a: 1}},"
            + " [[100000001]]]"
      })
  void spellsOutAnIdOfAnyType(String json) {
    assertThat(insertOf(json).requests(codec()).get(0).text()).contains(" 100000001 ");
  }

  @Test
  void spellsOutAUuidButNotTheSessions() {
    assertThat(insertOf("UUID('" + UUID_ID + "')").requests(codec()).get(0).text())
        .contains(UUID_ID);
    String session = "{find: 'a', lsid: {id: UUID('" + UUID_ID + "')}, txnNumber: 100000001}";
    assertThat(new Conversation("").client(request(1, 0, body(session))).requests(codec()))
        .singleElement()
        .satisfies(request -> assertThat(request.text()).hasToString("find a "));
  }

  private static String request(int id, int flags, String sections) {
    return message(id, 0, 2013, flags, sections);
  }

  private static String reply(int to) {
    return message(99, to, 2013, 0, OK);
  }

  private static String message(int id, int responseTo, int opcode, int flags, String rest) {
    return int32(20 + rest.length())
        + int32(id)
        + int32(responseTo)
        + int32(opcode)
        + int32(flags)
        + rest;
  }

  private static String body(String json) {
    return "\0" + bson(json);
  }

  private static String sequence(String... documents) {
    StringBuilder content = new StringBuilder("documents\0");
    List.of(documents).forEach(json -> content.append(bson(json)));
    return "\1" + int32(4 + content.length()) + content;
  }

  private static String bson(String json) {
    return ISO_8859_1.decode(RawBsonDocument.parse(json).getByteBuffer().asNIO()).toString();
  }

  private static String int32(int value) {
    return new String(
        ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt(value).array(), ISO_8859_1);
  }
}
