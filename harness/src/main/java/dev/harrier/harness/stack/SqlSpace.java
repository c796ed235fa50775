package dev.harrier.harness.stack;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** A database that is reached through JDBC. */
public interface SqlSpace extends StoreSpace {
  /** The server's name, for messages. */
  String title();

  /** Opens a direct connection, which the caller closes. */
  Connection connect() throws SQLException;

  /** A connection on which a user's query can change nothing. */
  default Connection connectReadOnly() throws SQLException {
    Connection connection = connect();
    connection.setReadOnly(true);
    connection.setAutoCommit(false);
    return connection;
  }

  /** Runs a schema file, as the server's own dump tool writes it. */
  void applySchema(String script) throws SQLException;

  /**
   * Whether the server shows that it handed out a generated column's values, one by one. Values
   * that the service supplied, or drew in blocks, do not show the order of the writes.
   */
  boolean numbersInTurn(Connection connection, String schema, String table, String column)
      throws SQLException;

  /** Whether the server itself failed, as opposed to refusing a statement. */
  boolean isServerFailure(SQLException error);

  /** Whether a query is wrong whatever tables the service may yet create. */
  boolean isMalformed(SQLException error);

  /**
   * Why a second effect might not have been a second row of the query, as a sentence.
   *
   * @param counted whether each row is a counter
   */
  Optional<String> hidesDuplicates(Connection connection, String query, boolean counted)
      throws SQLException;
}
