package dev.harrier.harness.stack.store;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.StoreSpace;
import java.util.List;

/** A store whose spaces a subject's {@code schema} file can prepare. */
public interface SchemaStore extends Store {
  /** How the names of its schema files end, in lower case. */
  List<String> schemaSuffixes();

  /**
   * Runs the file in one of this store's spaces.
   *
   * @throws InputException if the server refuses the file
   * @throws StackException if the server itself fails
   */
  void applySchema(Source file, StoreSpace space);

  default InputException refusal(Source file, Exception cause) {
    return new InputException(
        file.name() + ": " + program().title() + " refuses the schema: " + cause.getMessage(),
        cause);
  }

  default StackException failure(Source file, Exception cause) {
    return new StackException(
        program().title() + " failed while " + file.name() + " was applied: " + cause.getMessage(),
        cause);
  }
}
