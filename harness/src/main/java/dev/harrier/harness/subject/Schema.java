package dev.harrier.harness.subject;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.StoreSpace;
import dev.harrier.harness.stack.store.SchemaStore;
import dev.harrier.harness.stack.store.Store;
import dev.harrier.harness.stack.store.Stores;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The file that prepares a subject's database. */
record Schema(Source file) {
  private static final int MAX_BYTES = 16 << 20;

  static Schema read(Path path) {
    return new Schema(Source.of(path, MAX_BYTES));
  }

  /**
   * The stores that can take it, going by the end of its name; any other name is taken for SQL. If
   * the subject uses none of them, it gets the first.
   */
  List<Store> stores() {
    String name = file.name().toLowerCase(Locale.ROOT);
    List<Store> named =
        Stores.ALL.stream()
            .filter(
                store ->
                    store instanceof SchemaStore taker
                        && taker.schemaSuffixes().stream().anyMatch(name::endsWith))
            .toList();
    return named.isEmpty() ? Stores.sql() : named;
  }

  /** Throws {@link InputException} if the database refuses it. */
  void applyTo(Sandbox sandbox) {
    for (Store store : stores()) {
      StoreSpace space = sandbox.spaces().get(store.id());
      if (space != null) {
        ((SchemaStore) store).applySchema(file, space);
        return;
      }
    }
    throw new IllegalStateException("the sandbox has no store for " + file.name());
  }
}
