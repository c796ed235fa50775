package dev.harrier.harness.stack.launch;

import dev.harrier.harness.stack.StackKind;
import java.util.List;

/**
 * What starting a request would do.
 *
 * @param kind the stack that would be used; never {@code AUTO}
 * @param lines the reason for that choice and each program's source, ready to print
 * @param problems what would stop the start, each with its remedy
 */
public record Diagnosis(StackKind kind, List<String> lines, List<String> problems) {
  public Diagnosis {
    lines = List.copyOf(lines);
    problems = List.copyOf(problems);
  }
}
