package dev.harrier.consumer.internal.support;

import static java.util.Objects.requireNonNullElse;

import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an exception and its causes, even if a handler's exception overrides its methods to throw.
 */
public final class Causes {
  private static final int DEEPEST = 20;

  private Causes() {}

  public static <T> Stream<T> of(Throwable failure, Class<T> type) {
    return Stream.iterate(failure, Objects::nonNull, each -> read(each::getCause))
        .limit(DEEPEST)
        .filter(type::isInstance)
        .map(type::cast);
  }

  public static boolean include(Throwable failure, Class<?> type) {
    return of(failure, type).findAny().isPresent();
  }

  public static Throwable root(Throwable failure) {
    return of(failure, Throwable.class).reduce(failure, (outer, inner) -> inner);
  }

  /** Its {@code toString()}, or else its class. */
  public static String describe(Throwable failure) {
    return requireNonNullElse(read(failure::toString), failure.getClass().getName());
  }

  /** Its message, or else its class. */
  public static String message(Throwable failure) {
    return requireNonNullElse(read(failure::getMessage), failure.getClass().getName());
  }

  private static <T> @Nullable T read(Supplier<@Nullable T> getter) {
    try {
      return getter.get();
    } catch (Throwable unreadable) {
      return null;
    }
  }
}
