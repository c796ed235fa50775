package dev.harrier.harness.stack.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * Decides whether a second effect would have been a second row of a query. It would where the query
 * only scans and sorts, no unique key can refuse the row, and no row was replaced. An
 * implementation gets those three facts from its server.
 */
public interface QueryAudit {
  /** How the server runs a query. */
  sealed interface Plan {}

  /** It filters, sorts and appends the rows of these tables, and does nothing else. */
  record Listing(List<Scan> scans) implements Plan {}

  /** It has this step, which can make one row of several. */
  record Folding(String step) implements Plan {}

  /** A table that a query reads, and the columns from which it takes the id. */
  record Scan(String schema, String table, List<String> idColumns) {}

  Plan planOf(String query) throws SQLException;

  /**
   * A unique key that can refuse a repeated effect's row. A key cannot if one of its columns is
   * generated afresh for each row, and is not the id.
   */
  Optional<String> refusingKey(Scan scan) throws SQLException;

  boolean hadUpdatesOrDeletes(Scan scan) throws SQLException;

  /**
   * Why a duplicate might not show, as a sentence.
   *
   * @param counted whether each row is a counter, which is updated and has a unique key by nature
   */
  default Optional<String> blindSpotOf(String query, boolean counted) throws SQLException {
    Plan plan = planOf(query);
    if (plan instanceof Folding folding) {
      return Optional.of(
          "The query does more than list rows (its plan has the step \""
              + folding.step()
              + "\"), which can hide a repeated one.");
    }
    if (counted) {
      return Optional.empty();
    }
    for (Scan scan : ((Listing) plan).scans()) {
      Optional<String> key = refusingKey(scan);
      if (key.isPresent()) {
        return Optional.of(
            "The unique key %s of %s can refuse the row of a repeated effect."
                .formatted(key.get(), scan.table()));
      }
      if (hadUpdatesOrDeletes(scan)) {
        return Optional.of(
            "Rows of %s were updated or deleted, so a repeated effect may have replaced the first."
                .formatted(scan.table()));
      }
    }
    return Optional.empty();
  }

  /** The first column of a query's first row. */
  static Optional<String> first(Connection connection, String sql, String... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
      ResultSet rows = statement.executeQuery();
      return rows.next() ? Optional.of(rows.getString(1)) : Optional.empty();
    }
  }
}
