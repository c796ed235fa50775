package dev.harrier.harness.stack.store;

import dev.harrier.harness.input.Names;
import java.util.List;
import java.util.ServiceLoader;

/** Every {@link Store}, in the order of their {@link ServiceLoader} registrations. */
public final class Stores {
  public static final List<Store> ALL =
      ServiceLoader.load(Store.class, Store.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private Stores() {}

  /** Throws {@link IllegalArgumentException} for a name that no store has. */
  public static Store named(String id) {
    return ALL.stream()
        .filter(store -> Names.same(store.id(), id))
        .findAny()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    Names.unknown("store", id, ALL.stream().map(Store::id).toList())));
  }

  public static List<Store> sql() {
    return ALL.stream().filter(SqlStore.class::isInstance).toList();
  }
}
