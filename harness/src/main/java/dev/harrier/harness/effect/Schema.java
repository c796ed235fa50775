package dev.harrier.harness.effect;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.stack.PostgresDatabase;
import dev.harrier.harness.stack.StackException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.regex.Pattern;

/** Applies a subject's schema file. */
final class Schema {
  /** What pg_dump writes for psql alone. */
  private static final Pattern DUMP_GUARD = Pattern.compile("(?m)^\\\\(un)?restrict .*$");

  private Schema() {}

  static void apply(Source schema, PostgresDatabase database) {
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(DUMP_GUARD.matcher(schema.text()).replaceAll(""));
    } catch (SQLException e) {
      if (Objects.toString(e.getSQLState(), "08").matches("(08|53|57|58).*")) {
        throw new StackException(
            "PostgreSQL failed while " + schema.name() + " was applied: " + e.getMessage(), e);
      }
      throw new InputException(
          schema.name() + ": PostgreSQL refuses the schema: " + e.getMessage(), e);
    }
  }
}
