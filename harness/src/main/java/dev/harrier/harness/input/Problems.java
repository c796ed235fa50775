package dev.harrier.harness.input;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Collects every mistake in an input, so that the user sees them all at once. */
public final class Problems {
  private static final int MAX_SHOWN = 50;

  /** A file with so many mistakes is the wrong kind of file, so reading stops there. */
  private static final int MAX_FOUND = 1_000;

  private record Problem(Position position, String message) {}

  private final Set<Problem> found = new LinkedHashSet<>();
  private int count;

  /** Line and column count from 1. */
  public void add(Source source, int line, int column, String message) {
    add(new Position(source, Math.max(0, line - 1), Math.max(0, column - 1)), message);
  }

  void add(Position position, String message) {
    found.add(new Problem(position, message));
    if (++count >= MAX_FOUND) {
      throw refusal();
    }
  }

  /** Counts a mistake each time that it was added. A YAML alias can add the same one again. */
  int count() {
    return count;
  }

  List<String> messages() {
    return found.stream().map(Problem::message).toList();
  }

  public void throwIfAny() {
    if (!found.isEmpty()) {
      throw refusal();
    }
  }

  /** The mistakes so far, in reading order. */
  public InputException refusal() {
    Comparator<Position> readingOrder =
        Comparator.comparing((Position p) -> p.source().name())
            .thenComparingInt(Position::line)
            .thenComparingInt(Position::column);
    String shown =
        found.stream()
            .sorted(Comparator.comparing(Problem::position, readingOrder))
            .limit(MAX_SHOWN)
            .map(problem -> problem.position().describe(problem.message()))
            .collect(Collectors.joining("\n"));
    int hidden = found.size() - MAX_SHOWN;
    String atLeast = count >= MAX_FOUND ? "at least " : "";
    return new InputException(hidden > 0 ? shown + "\nand " + atLeast + hidden + " more." : shown);
  }
}
