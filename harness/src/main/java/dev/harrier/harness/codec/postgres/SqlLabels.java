package dev.harrier.harness.codec.postgres;

import dev.harrier.harness.codec.Labels;
import java.util.List;

/** Names the statements of standard SQL, for the codecs of other databases. */
public final class SqlLabels {
  private SqlLabels() {}

  /** One label for each statement, which is empty if the statement is no step of a handler. */
  public static List<String> of(String sql, Labels labels) {
    return StatementParser.parse(sql, labels).stream()
        .map(
            statement ->
                switch (statement.kind()) {
                  case PREPARE -> "";
                  case EXECUTE -> Statement.UNKNOWN.label();
                  default -> statement.label();
                })
        .toList();
  }
}
