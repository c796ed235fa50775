package dev.harrier.harness.subject;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.SqlSpace;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.store.Store;
import dev.harrier.harness.stack.store.Stores;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** The file that prepares a subject's database. */
record Schema(Source file) {
  private static final int MAX_BYTES = 16 << 20;

  static Schema read(Path path) {
    return new Schema(Source.of(path, MAX_BYTES));
  }

  /** The stores that can take it. If the subject uses none, it gets the first. */
  List<Store> stores() {
    return Stores.sql();
  }

  /** Throws {@link InputException} if the database refuses it. */
  void applyTo(Sandbox sandbox) {
    SqlSpace database = sandbox.space(SqlSpace.class);
    try {
      database.applySchema(file.text());
    } catch (SQLException e) {
      if (database.isServerFailure(e)) {
        throw new StackException(
            database.title() + " failed while " + file.name() + " was applied: " + e.getMessage(),
            e);
      }
      throw new InputException(
          file.name() + ": " + database.title() + " refuses the schema: " + e.getMessage(), e);
    }
  }
}
