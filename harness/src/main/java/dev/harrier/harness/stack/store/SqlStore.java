package dev.harrier.harness.stack.store;

import dev.harrier.harness.input.Source;
import dev.harrier.harness.stack.SqlSpace;
import dev.harrier.harness.stack.StoreSpace;
import java.sql.SQLException;
import java.util.List;

/** A store whose spaces are {@link SqlSpace}s. */
public interface SqlStore extends SchemaStore {
  @Override
  default List<String> schemaSuffixes() {
    return List.of(".sql");
  }

  @Override
  default void applySchema(Source file, StoreSpace space) {
    SqlSpace database = (SqlSpace) space;
    try {
      database.applySchema(file.text());
    } catch (SQLException e) {
      throw database.isServerFailure(e) ? failure(file, e) : refusal(file, e);
    }
  }
}
