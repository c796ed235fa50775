package dev.harrier.harness.stack.store.postgres;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Looks at the sequence behind a column, to see whether its numbers follow the writes. */
final class ColumnSequence {
  /**
   * A cache gives each connection a block of numbers, and an increment gives one to each instance
   * of Hibernate. The second column is a query for numbers that the sequence never gave out.
   */
  private static final String SEQUENCE =
      """
      SELECT seqcache = 1 AND seqincrement = 1,
             format('SELECT FROM %I.%I WHERE %I > %s LIMIT 1', table_schema, table_name, column_name,
                    coalesce(pg_sequence_last_value(seqrelid), seqstart - 1))
      FROM information_schema.columns
      JOIN pg_sequence ON seqrelid = to_regclass(coalesce(
        substring(column_default FROM 'nextval[(]''(.*)''::'),
        pg_get_serial_sequence(format('%I.%I', table_schema, table_name), column_name)))
      WHERE table_schema = ? AND table_name = ? AND column_name = ?
      """;

  private ColumnSequence() {}

  /** True also for a column that has no sequence. */
  static boolean numbersInTurn(Connection connection, String schema, String table, String column)
      throws SQLException {
    try (PreparedStatement lookUp = connection.prepareStatement(SEQUENCE);
        Statement foreignNumbers = connection.createStatement()) {
      lookUp.setString(1, schema);
      lookUp.setString(2, table);
      lookUp.setString(3, column);
      ResultSet sequence = lookUp.executeQuery();
      return !sequence.next()
          || (sequence.getBoolean(1) && !foreignNumbers.executeQuery(sequence.getString(2)).next());
    }
  }
}
