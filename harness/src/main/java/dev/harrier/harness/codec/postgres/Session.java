package dev.harrier.harness.codec.postgres;

import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.codec.Request;
import dev.harrier.harness.codec.RequestText;
import dev.harrier.harness.codec.postgres.MessageReader.Message;
import dev.harrier.harness.codec.postgres.Replies.Kind;
import dev.harrier.harness.codec.postgres.Replies.Sent;
import io.netty.buffer.ByteBuf;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns whole messages into requests and replies, once the connection has started up. */
final class Session {
  private static final Statement FUNCTION_CALL =
      new Statement(Statement.Kind.OTHER, "FUNCTION CALL");

  /** A COPY whose rows are still coming. Nothing is applied before they end. */
  private record Copy(Sent sent, Request statement, RequestText rows) {}

  private final Labels labels;
  private final NamedStatements prepared = new NamedStatements();
  private final NamedStatements portals = new NamedStatements();
  private final Transaction transaction = new Transaction();
  private final Replies replies = new Replies();
  private @Nullable Sent lastExecute;
  private @Nullable Copy copy;

  Session(Labels labels) {
    this.labels = labels;
    // Logging in ends as a Query does, with ReadyForQuery.
    replies.expect(Kind.QUERY, Replies.UNCOUNTED);
  }

  @Nullable Request fromClient(Message message) {
    ByteBuf body = message.body();
    switch (message.type()) {
      case 'Q' -> {
        String sql = Fields.string(body);
        List<Statement> statements = StatementParser.parse(sql, labels);
        return query(statements, message.whole() ? statements.size() : Replies.UNCOUNTED, sql);
      }
      case 'F' -> {
        return query(List.of(FUNCTION_CALL), Replies.UNCOUNTED, "");
      }
      case 'E' -> {
        NamedStatements.Entry portal = portals.get(Fields.string(body));
        lastExecute = replies.expect(Kind.EXECUTE, 1);
        return run(lastExecute, List.of(portal.statement()), portal.text());
      }
      case 'S' -> {
        return sync();
      }
      case 'c', 'f' -> {
        return endCopy(message.type() == 'c');
      }
      case 'P' -> parse(body);
      case 'B' -> bind(body);
      case 'C' -> (body.readByte() == 'S' ? prepared : portals).remove(Fields.string(body));
      case 'd' -> {
        if (copy != null) {
          copy.rows().read(body, body.readableBytes());
        }
      }
      default -> {}
    }
    return null;
  }

  List<Request> fromServer(Message message) {
    switch (message.type()) {
      case 'C', 'I', 's' -> {
        return replies.completed();
      }
      case 'E' -> {
        return replies.failed();
      }
      case 'Z' -> {
        List<Request> ended = replies.ready();
        if (replies.isEmpty()) {
          transaction.correct(message.body().readByte() != 'I');
        }
        return ended;
      }
      case 'G' -> {
        if (copy != null) {
          replies.forgetTrailingSyncs();
        }
      }
      default -> {}
    }
    return List.of();
  }

  private void parse(ByteBuf body) {
    String name = Fields.string(body);
    String sql = Fields.string(body);
    List<Statement> statements = StatementParser.parse(sql, labels);
    prepared.put(name, statements.isEmpty() ? Statement.HOUSEKEEPING : statements.get(0), sql);
  }

  private void bind(ByteBuf body) {
    String portal = Fields.string(body);
    NamedStatements.Entry source = prepared.get(Fields.string(body));
    RequestText text = new RequestText().add(source.text());
    Fields.addParameters(body, text);
    portals.put(portal, source.statement(), text.toString());
  }

  private @Nullable Request query(List<Statement> statements, int count, String sql) {
    Request request = run(replies.expect(Kind.QUERY, count), statements, sql);
    transaction.endImplicit();
    return request;
  }

  private @Nullable Request run(Sent sent, List<Statement> statements, String values) {
    boolean inTransaction = transaction.hasRequest();
    RequestText text = new RequestText().add(values);
    Set<String> parts = new LinkedHashSet<>();
    boolean copies = false;
    for (Statement written : statements) {
      Statement statement = resolve(written, text);
      transaction.run(statement);
      parts.add(statement.label());
      copies |= statement.kind() == Statement.Kind.COPY_FROM_CLIENT;
    }
    parts.remove("");
    String label = Labels.shorten(String.join("; ", parts), Labels.LONGEST);
    Request request = new Request(label, text.toString(), inTransaction);
    if (copies) {
      copy = new Copy(sent, request, new RequestText());
    }
    return copies || label.isEmpty() ? null : sent.carry(request);
  }

  /** SQL's PREPARE and EXECUTE share their names with the protocol's prepared statements. */
  private Statement resolve(Statement statement, RequestText text) {
    if (statement.kind() == Statement.Kind.PREPARE) {
      prepared.put(statement.name(), new Statement(Statement.Kind.OTHER, statement.label()), "");
      return Statement.HOUSEKEEPING;
    }
    if (statement.kind() == Statement.Kind.EXECUTE) {
      NamedStatements.Entry source = prepared.get(statement.name());
      text.add(source.text());
      return source.statement();
    }
    return statement;
  }

  /** A Sync is a step of its own only if the client has seen the result that it commits. */
  private @Nullable Request sync() {
    boolean commits =
        transaction.hasRequest()
            && !transaction.isExplicit()
            && lastExecute != null
            && lastExecute.isAnswered()
            && !replies.isSkippingToSync();
    Sent sent = replies.expect(Kind.SYNC, 0);
    transaction.endImplicit();
    return commits ? sent.carry(new Request("COMMIT", "", true)) : null;
  }

  private @Nullable Request endCopy(boolean done) {
    Copy ended = copy;
    copy = null;
    if (ended == null || ended.sent().isAnswered()) {
      return null;
    }
    replies.forgetTrailingSyncs();
    if (!done) {
      return null;
    }
    Request statement = ended.statement();
    RequestText text = new RequestText().add(statement.text());
    Fields.addRows(ended.rows().toString(), text);
    return ended
        .sent()
        .carry(new Request(statement.label(), text.toString(), statement.inTransaction()));
  }
}
