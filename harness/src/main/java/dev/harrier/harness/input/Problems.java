package dev.harrier.harness.input;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Collects every mistake in an input, so that the user sees them all at once. */
final class Problems {
  private static final int MAX_SHOWN = 50;

  private record Problem(Position position, String message) {}

  private final List<Problem> found = new ArrayList<>();

  void add(Position position, String message) {
    found.add(new Problem(position, message));
  }

  int count() {
    return found.size();
  }

  void throwIfAny() {
    if (found.isEmpty()) {
      return;
    }
    Comparator<Position> readingOrder =
        Comparator.comparing((Position p) -> p.source().name())
            .thenComparingInt(Position::line)
            .thenComparingInt(Position::column);
    String shown =
        found.stream()
            .sorted(Comparator.comparing(Problem::position, readingOrder))
            .limit(MAX_SHOWN)
            .map(problem -> problem.position().describe(problem.message()))
            .distinct()
            .collect(Collectors.joining("\n"));
    int hidden = found.size() - MAX_SHOWN;
    throw new InputException(hidden > 0 ? shown + "\nand " + hidden + " more." : shown);
  }
}
