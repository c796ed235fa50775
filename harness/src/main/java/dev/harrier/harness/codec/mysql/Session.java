package dev.harrier.harness.codec.mysql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.codec.Request;
import dev.harrier.harness.codec.Unanswered;
import dev.harrier.harness.codec.mysql.PacketReader.Packet;
import dev.harrier.harness.codec.mysql.Reply.Part;
import io.netty.buffer.ByteBuf;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns whole packets into requests and replies, once the client has answered the greeting. */
final class Session {
  private static final int QUIT = 0x01;
  private static final int INIT_DB = 0x02;
  private static final int QUERY = 0x03;
  private static final int FIELD_LIST = 0x04;
  private static final int STATISTICS = 0x09;
  private static final int PROCESS_KILL = 0x0C;
  private static final int PING = 0x0E;
  private static final int CHANGE_USER = 0x11;
  private static final int PREPARE = 0x16;
  private static final int EXECUTE = 0x17;
  private static final int SEND_LONG_DATA = 0x18;
  private static final int CLOSE_STATEMENT = 0x19;
  private static final int RESET_STATEMENT = 0x1A;
  private static final int SET_OPTION = 0x1B;
  private static final int FETCH = 0x1C;
  private static final int RESET_CONNECTION = 0x1F;
  private static final int BULK_EXECUTE = 0xFA;

  /** The id by which MariaDB's clients run a statement before they have heard its real one. */
  private static final int LAST_PREPARED = -1;

  private static final int MOST_STATEMENTS = 4_096;

  /** A command whose reply has not ended, with the step that it is or the statement it prepares. */
  private record Sent(Reply reply, @Nullable Request request, @Nullable Prepared statement) {}

  private final Labels labels;
  private final Capabilities capabilities;
  private final Deque<Sent> unanswered = new ArrayDeque<>();

  /** By id, the least recently used first. */
  private final Map<Integer, Prepared> statements = new LinkedHashMap<>(16, 0.75f, true);

  private boolean transactionHasRequest;
  private boolean sendingFile;

  Session(Labels labels, Capabilities capabilities) {
    this.labels = labels;
    this.capabilities = capabilities;
    expect(Part.LOGIN, null, null);
  }

  @Nullable Request fromClient(Packet packet) {
    if (sendingFile || packet.sequence() != 0) {
      // A part of a file, which an empty one ends, or the answer to a login's challenge.
      sendingFile &= packet.length() > 0;
      return null;
    }
    ByteBuf body = packet.body();
    switch (body.readUnsignedByte()) {
      case QUERY -> {
        String sql = body.toString(ISO_8859_1);
        return run(Sql.read(sql, labels).label(), sql);
      }
      case EXECUTE, BULK_EXECUTE -> {
        Prepared statement = statement(body);
        return run(
            statement.label(),
            packet.type() == EXECUTE ? statement.execute(body) : statement.executeBulk(body));
      }
      case PREPARE -> {
        String sql = body.toString(ISO_8859_1);
        Prepared statement = new Prepared(Sql.read(sql, labels), sql);
        remember(LAST_PREPARED, statement);
        expect(Part.STATEMENT_ID, null, statement);
      }
      case SEND_LONG_DATA -> statement(body).sendAhead(body);
      case CLOSE_STATEMENT -> statements.remove(body.readIntLE());
      case CHANGE_USER, RESET_CONNECTION -> {
        statements.clear();
        transactionHasRequest = false;
        expect(Part.LOGIN, null, null);
      }
      case FETCH, FIELD_LIST -> expect(Part.ROWS, null, null);
      case INIT_DB, STATISTICS, PROCESS_KILL, PING, RESET_STATEMENT, SET_OPTION ->
          expect(Part.ONE_PACKET, null, null);
      case QUIT -> {}
      default -> throw new IllegalArgumentException("unknown command " + packet.type());
    }
    return null;
  }

  /** Returns the request whose reply the packet ends, if any. */
  @Nullable Request fromServer(Packet packet) {
    Sent sent = unanswered.peekFirst();
    if (sent == null) {
      // A server says why it is about to close a connection.
      if (packet.type() != Reply.ERROR) {
        throw new IllegalArgumentException("a reply to no command");
      }
      return null;
    }
    sendingFile |= sent.reply().callsForFile(packet);
    if (!sent.reply().read(packet)) {
      return null;
    }
    unanswered.removeFirst();
    Prepared statement = sent.statement();
    if (statement != null) {
      sent.reply().statementId().ifPresent(id -> remember(id, statement));
    }
    transactionHasRequest =
        sent.reply().leavesTransactionOpen(transactionHasRequest)
            && (transactionHasRequest || sent.request() != null);
    return sent.request();
  }

  private @Nullable Request run(String label, String text) {
    Request request = label.isEmpty() ? null : new Request(label, text, transactionHasRequest);
    expect(Part.RESULT, request, null);
    return request;
  }

  private void expect(Part first, @Nullable Request request, @Nullable Prepared statement) {
    Unanswered.add(unanswered, new Sent(new Reply(first, capabilities), request, statement));
  }

  /** One that has been forgotten is still a step, under a plain name. */
  private Prepared statement(ByteBuf body) {
    Prepared known = statements.get(body.readIntLE());
    return known != null ? known : new Prepared(new Sql("EXECUTE", 0), "");
  }

  private void remember(int id, Prepared statement) {
    statements.put(id, statement);
    if (statements.size() > MOST_STATEMENTS) {
      statements.remove(statements.keySet().iterator().next());
    }
  }
}
