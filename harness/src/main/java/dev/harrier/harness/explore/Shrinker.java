package dev.harrier.harness.explore;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Cuts a failing list down until no single item can go. */
final class Shrinker {
  private Shrinker() {}

  /** The result is a list that was seen to fail. No list is tried twice. */
  static <T> List<T> shrink(List<T> failing, Predicate<List<T>> fails) {
    Set<List<T>> tried = new HashSet<>();
    List<T> smallest = failing;
    int next = smallest.size() - 1;
    while (next >= 0) {
      List<T> fewer = new ArrayList<>(smallest);
      fewer.remove(next);
      if (tried.add(fewer) && fails.test(fewer)) {
        smallest = fewer;
        next = smallest.size();
      }
      next--;
    }
    return smallest;
  }
}
