package dev.harrier.consumer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Ways for a handler to behave. One that does not fail inserts its id into effects once. */
public enum SqlConduct {
  PREPARED,
  UNPREPARED,
  READS_FIRST,
  OWN_SAVEPOINT,
  THROWS_FIRST,
  THROWS_AFTER_WRITING,
  BAD_FIRST_STATEMENT,
  SWALLOWS_FIRST_ERROR,
  SWALLOWS_LATER_ERROR,
  BREAKS_DEFERRED_CONSTRAINT;

  public static final String SCHEMA =
      """
      CREATE TABLE effects (id text, tx bigint DEFAULT txid_current());
      CREATE TABLE deferred (n int UNIQUE DEFERRABLE INITIALLY DEFERRED)
      """;

  /** Any conduct once in so many draws, and otherwise a healthy one. */
  public static SqlConduct draw(Random random, int oneIn) {
    return values()[
        random.nextInt(random.nextInt(oneIn) == 0 ? values().length : THROWS_FIRST.ordinal())];
  }

  public boolean fails() {
    return compareTo(THROWS_FIRST) >= 0;
  }

  public void act(String id, Connection sql) throws SQLException {
    switch (this) {
      case THROWS_FIRST -> throw new IllegalStateException();
      case BAD_FIRST_STATEMENT -> execute(sql, "SELECT 1/0");
      case SWALLOWS_FIRST_ERROR -> {
        swallow(sql, "SELECT 1/0");
        return;
      }
      case OWN_SAVEPOINT -> {
        Savepoint own = sql.setSavepoint();
        PREPARED.act(id, sql);
        swallow(sql, "SELECT 1/0");
        sql.rollback(own);
      }
      case READS_FIRST -> readTwice(sql);
      case UNPREPARED -> {
        try (Statement statement = sql.createStatement()) {
          statement.execute("INSERT INTO effects VALUES ('" + id + "')");
        }
        return;
      }
      default -> {}
    }
    try (PreparedStatement insert = sql.prepareStatement("INSERT INTO effects VALUES (?)")) {
      insert.setString(1, id);
      assertThat(insert.executeUpdate()).isOne();
    }
    switch (this) {
      case THROWS_AFTER_WRITING -> throw new IllegalStateException();
      case SWALLOWS_LATER_ERROR -> swallow(sql, "SELECT 1/0");
      case BREAKS_DEFERRED_CONSTRAINT -> execute(sql, "INSERT INTO deferred VALUES (1), (1)");
      default -> {}
    }
  }

  private static void readTwice(Connection sql) throws SQLException {
    try (PreparedStatement query = sql.prepareStatement("SELECT ? || ?")) {
      query.setString(1, "the ");
      for (String value : List.of("first", "second")) {
        query.setString(2, value);
        ResultSet rows = query.executeQuery();
        assertThat(rows.next()).isTrue();
        assertThat(rows.getString(1)).isEqualTo("the " + value);
      }
    }
  }

  /** Returns the first column, if there is one. */
  public static List<String> execute(Connection sql, String text) throws SQLException {
    List<String> column = new ArrayList<>();
    try (PreparedStatement statement = sql.prepareStatement(text)) {
      ResultSet rows = statement.execute() ? statement.getResultSet() : null;
      while (rows != null && rows.next()) {
        column.add(rows.getString(1));
      }
    }
    return column;
  }

  public static void swallow(Connection sql, String text) {
    assertThatThrownBy(() -> sql.prepareStatement(text).executeQuery())
        .isInstanceOf(SQLException.class);
  }
}
