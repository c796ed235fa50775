package dev.harrier.harness.subject;

import dev.harrier.harness.effect.UnreadableEffects;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.SqlSpace;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Evaluates a subject's invariants against its database, once it has stopped. */
public final class Invariants {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

  private Invariants() {}

  /** What one invariant's query gave. */
  public record Outcome(String name, String expected, String actual) {
    /** Numbers are compared by value, and anything else as text. */
    public boolean holds() {
      // MySQL has no truth values, and gives 1 and 0 for a comparison.
      String wanted =
          NUMBER.matcher(actual).matches()
              ? Map.of("true", "1", "false", "0").getOrDefault(expected, expected)
              : expected;
      return (NUMBER.matcher(wanted).matches() && NUMBER.matcher(actual).matches())
          ? new BigDecimal(wanted).compareTo(new BigDecimal(actual)) == 0
          : wanted.equals(actual);
    }
  }

  /**
   * Evaluates each in order, with {@code applied} as the number of distinct ids that had an effect.
   */
  public static List<Outcome> evaluate(Subject subject, Sandbox sandbox, long applied)
      throws UnreadableEffects {
    List<Outcome> outcomes = new ArrayList<>();
    for (SubjectFile.Invariant invariant : subject.file().invariants()) {
      Function<String, @Nullable String> values = name -> String.valueOf(applied);
      try (Connection connection = sandbox.space(SqlSpace.class).connectReadOnly();
          Statement statement = connection.createStatement()) {
        statement.setMaxRows(2);
        String actual = onlyValue(statement.executeQuery(invariant.query().render(values)));
        outcomes.add(
            new Outcome(invariant.name(), invariant.expected().render(values).strip(), actual));
      } catch (SQLException e) {
        throw new UnreadableEffects("the invariant " + Names.quote(invariant.name()), e);
      }
    }
    return outcomes;
  }

  private static String onlyValue(ResultSet rows) throws SQLException {
    if (!rows.next()) {
      return "no row";
    }
    String value =
        rows.getObject(1) instanceof Boolean truth
            ? truth.toString()
            : String.valueOf(rows.getString(1));
    if (rows.getMetaData().getColumnCount() > 1 || rows.next()) {
      throw new SQLException("its query must return one row with one column");
    }
    return value;
  }
}
