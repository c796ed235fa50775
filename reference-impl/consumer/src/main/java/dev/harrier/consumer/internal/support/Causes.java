package dev.harrier.consumer.internal.support;

import java.util.Objects;
import java.util.stream.Stream;

/** Looks through an exception's chain of causes. */
public final class Causes {
  private static final int DEEPEST = 20;

  private Causes() {}

  public static <T> Stream<T> of(Throwable failure, Class<T> type) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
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
}
