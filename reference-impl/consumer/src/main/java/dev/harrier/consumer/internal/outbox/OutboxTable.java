package dev.harrier.consumer.internal.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.harrier.consumer.Destination;
import dev.harrier.consumer.Outgoing;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One outbox's rows, on one connection.
 *
 * <p>A row's {@code retry_at} is its state: 0 if it is ready, the time of its next attempt if it is
 * failing, and {@link #HELD} if it waits behind a failing row of its key. In the last two states
 * {@code blocked_key} repeats its key. So however many rows are stuck, a relay reads past none.
 * There is no cursor either: a row that commits late is simply the lowest that is ready.
 */
final class OutboxTable {
  private static final long HELD = Long.MAX_VALUE;

  /** MariaDB turns a list of 1,000 into a join, which may scan the table. */
  private static final int IDS_IN_A_STATEMENT = 500;

  private static final int KEYS_IN_A_RELEASE = 1000;
  private static final String ROW_COLUMNS =
      "id, message_id, order_key, exchange, routing_key, properties, body, failures";

  private final Connection connection;
  private final Dialect dialect;
  private final String name;
  private final String ours;
  private final String byDueTime;
  private final String byBlockedKey;
  private final String byId;

  /** A row that is due, before its content is read. It is blocked if its key has a stuck row. */
  record Candidate(long id, long bytes, boolean blocked) {}

  /** A publish that was not confirmed. */
  record Failure(long id, Duration retryAfter, String problem) {}

  private interface Reader<T> {
    T read(ResultSet row) throws SQLException;
  }

  OutboxTable(Connection connection, Dialect dialect, String name) {
    this.connection = connection;
    this.dialect = dialect;
    this.name = name;
    ours = " WHERE outbox = '" + name + "'";
    byDueTime = " harrier_outbox_v1 o" + dialect.through("harrier_outbox_v1_due") + ours;
    byBlockedKey = " harrier_outbox_v1 b" + dialect.through("harrier_outbox_v1_blocked");
    byId = " harrier_outbox_v1" + dialect.through("PRIMARY");
  }

  void insert(Destination destination, Outgoing message) throws SQLException {
    byte[] properties = Row.encode(message);
    byte[] key = message.orderKey().map(given -> (name + "/" + given).getBytes(UTF_8)).orElse(null);
    try (PreparedStatement insert =
        connection.prepareStatement(
            "INSERT INTO harrier_outbox_v1 (outbox, message_id, order_key, exchange, routing_key,"
                + " properties, body, bytes, written_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, "
                + dialect.nowMillis()
                + ")")) {
      insert.setString(1, name);
      insert.setString(2, message.properties().getMessageId());
      insert.setBytes(3, key);
      insert.setString(4, destination.exchange());
      insert.setString(5, destination.routingKey());
      insert.setBytes(6, properties);
      insert.setBytes(7, message.body());
      insert.setLong(8, (long) properties.length + message.body().length);
      insert.executeUpdate();
    }
  }

  /** The lowest row that is ready, or else one whose retry is due. */
  Optional<Long> firstDue() throws SQLException {
    String due = " AND retry_at <= " + dialect.nowMillis();
    return first("SELECT id FROM" + byDueTime + due + " ORDER BY retry_at, id", r -> r.getLong(1));
  }

  long lastId() throws SQLException {
    return first("SELECT id FROM harrier_outbox_v1 ORDER BY id DESC", r -> r.getLong(1)).orElse(0L);
  }

  /** Takes this outbox's lock until the transaction ends, unless another relay has it. */
  boolean tryLock() throws SQLException {
    String lockRow = "SELECT 1 FROM harrier_outbox_v1_lock" + ours;
    if (!query(lockRow + " FOR UPDATE SKIP LOCKED", row -> true).isEmpty()) {
      return true;
    }
    return query(lockRow, row -> true).isEmpty() && update(dialect.addLockRow(name)) == 1;
  }

  /** The lowest rows that are ready, in order and from one snapshot. */
  List<Candidate> ready(int most) throws SQLException {
    String blocked =
        "(SELECT 1 FROM" + byBlockedKey + " WHERE b.blocked_key = o.order_key LIMIT 1)";
    return candidates(blocked, "retry_at <= 0", most);
  }

  /** The failing rows whose retry is due. Each is the only failing row of its key. */
  List<Candidate> dueAgain(int most) throws SQLException {
    return candidates("0", "retry_at BETWEEN 1 AND " + dialect.nowMillis(), most);
  }

  private List<Candidate> candidates(String blocked, String state, int most) throws SQLException {
    return query(
        "SELECT id, bytes, %s FROM%s AND %s ORDER BY retry_at, id LIMIT %s"
            .formatted(blocked, byDueTime, state, most),
        row -> new Candidate(row.getLong(1), row.getLong(2), row.getInt(3) == 1));
  }

  /** Reads rows, in the order of their ids. */
  List<Row> load(List<Long> ids) throws SQLException {
    List<Row> rows = new ArrayList<>();
    for (String list : lists(ids)) {
      String where = " WHERE id IN (" + list + ")";
      rows.addAll(query("SELECT " + ROW_COLUMNS + " FROM" + byId + where, OutboxTable::toRow));
    }
    rows.sort(Comparator.comparingLong(Row::id));
    return rows;
  }

  private static Row toRow(ResultSet row) throws SQLException {
    byte[] key = row.getBytes(3);
    return new Row(
        row.getLong(1),
        row.getString(2),
        key == null ? null : new String(key, UTF_8),
        row.getString(4),
        row.getString(5),
        row.getBytes(6),
        row.getBytes(7),
        row.getInt(8));
  }

  void delete(List<Long> ids) throws SQLException {
    for (String list : lists(ids)) {
      update(dialect.delete(list));
    }
  }

  void hold(List<Long> ids) throws SQLException {
    setEach("blocked_key = order_key, retry_at = " + HELD, ids);
  }

  void postpone(List<Failure> failures) throws SQLException {
    try (PreparedStatement update =
        connection.prepareStatement(
            "UPDATE harrier_outbox_v1 SET blocked_key = order_key, failures = failures + 1,"
                + " problem = ?, retry_at = ? + "
                + dialect.nowMillis()
                + " WHERE id = ?")) {
      for (Failure failure : failures) {
        update.setString(1, failure.problem());
        update.setLong(2, failure.retryAfter().toMillis());
        update.setLong(3, failure.id());
        update.addBatch();
      }
      update.executeBatch();
    }
  }

  /** Readies all the held rows of keys whose failing row was published, or deleted by hand. */
  void release() throws SQLException {
    String freeKeys =
        "SELECT blocked_key FROM%s%s AND blocked_key IS NOT NULL GROUP BY blocked_key HAVING min(retry_at) = %s LIMIT %s"
            .formatted(byBlockedKey, ours, HELD, KEYS_IN_A_RELEASE);
    List<Long> ids = new ArrayList<>();
    try (PreparedStatement held =
        connection.prepareStatement("SELECT id FROM" + byBlockedKey + " WHERE blocked_key = ?")) {
      for (byte[] key : query(freeKeys, row -> row.getBytes(1))) {
        held.setBytes(1, key);
        ids.addAll(read(held.executeQuery(), row -> row.getLong(1)));
      }
    }
    setEach("blocked_key = NULL, retry_at = 0", ids);
  }

  Backlog backlog() throws SQLException {
    record Counts(long all, long stuck, long held, long firstId) {}
    Counts counts =
        query(
                "SELECT count(*), count(nullif(retry_at, 0)), count(nullif(retry_at, %s)), min(id) FROM%s"
                    .formatted(HELD, byDueTime),
                row ->
                    new Counts(
                        row.getLong(1),
                        row.getLong(2),
                        row.getLong(1) - row.getLong(3),
                        row.getLong(4)))
            .get(0);
    if (counts.all() == 0) {
      return Backlog.EMPTY;
    }
    String age =
        "SELECT %s - written_at FROM%s WHERE id = %s"
            .formatted(dialect.nowMillis(), byId, counts.firstId());
    String failure =
        "SELECT message_id, problem FROM%s AND retry_at > 0 AND retry_at < %s ORDER BY retry_at"
            .formatted(byDueTime, HELD);
    return new Backlog(
        counts.all(),
        counts.stuck() - counts.held(),
        counts.held(),
        first(age, row -> Duration.ofMillis(Math.max(0, row.getLong(1)))).orElse(Duration.ZERO),
        first(failure, row -> row.getString(1) + ": " + row.getString(2)));
  }

  private void setEach(String columns, List<Long> ids) throws SQLException {
    for (String list : lists(ids)) {
      update("UPDATE" + byId + " SET " + columns + " WHERE id IN (" + list + ")");
    }
  }

  private static List<String> lists(List<Long> ids) {
    List<String> lists = new ArrayList<>();
    for (int from = 0; from < ids.size(); from += IDS_IN_A_STATEMENT) {
      lists.add(
          ids.subList(from, Math.min(ids.size(), from + IDS_IN_A_STATEMENT)).stream()
              .map(String::valueOf)
              .collect(joining(",")));
    }
    return lists;
  }

  private int update(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return statement.executeUpdate(sql);
    }
  }

  private <T> Optional<T> first(String sql, Reader<T> reader) throws SQLException {
    return query(sql + " LIMIT 1", reader).stream().findFirst();
  }

  private <T> List<T> query(String sql, Reader<T> reader) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return read(statement.executeQuery(sql), reader);
    }
  }

  private static <T> List<T> read(ResultSet rows, Reader<T> reader) throws SQLException {
    try (rows) {
      List<T> values = new ArrayList<>();
      while (rows.next()) {
        values.add(reader.read(rows));
      }
      return values;
    }
  }
}
