package dev.harrier.examples;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.reports.summary.Messages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * A service's own record of its effects, which Harrier never reads. Each effect has the line {@code
 * begin ID ATTEMPT} before it and {@code end ID ATTEMPT} after it. Calls with one idempotency key
 * share an attempt.
 *
 * <p>An effect that began and did not end may or may not have happened, so the journal gives a
 * range for each count. It is a single number unless a fault came in the middle of an effect.
 */
record Journal(Counts ended, Counts begun) {
  /** How many ids had an effect, and how many had several. */
  record Counts(long applied, long duplicated) {}

  static Journal read(Path file) throws IOException {
    List<String> lines = Files.readAllLines(file);
    return new Journal(count(lines, "end"), count(lines, "begin"));
  }

  /** From a record that has each effect's id exactly once for each time that it happened. */
  static Journal exact(List<String> ids) {
    Collection<Long> times = ids.stream().collect(groupingBy(id -> id, counting())).values();
    Counts counts = new Counts(times.size(), times.stream().filter(n -> n > 1).count());
    return new Journal(counts, counts);
  }

  /** The services inherit this variable from the test's process. */
  static Path file() {
    return Path.of(Objects.requireNonNull(System.getenv("JOURNAL"), "JOURNAL must name a file"));
  }

  private static Counts count(List<String> lines, String firstWord) {
    Collection<Set<String>> attemptsOfEachId =
        lines.stream()
            .map(line -> line.split(" "))
            .filter(words -> words[0].equals(firstWord))
            .collect(groupingBy(words -> words[1], mapping(words -> words[2], toSet())))
            .values();
    return new Counts(
        attemptsOfEachId.size(),
        attemptsOfEachId.stream().filter(attempts -> attempts.size() > 1).count());
  }

  /** A request with no 2xx may have its effects or not, and so widens each range by one. */
  void assertAgreesWith(String name, Messages counted) {
    long due = counted.confirmed() - counted.parked() - counted.expired() - counted.remaining();
    assertThat(ended.applied()).as("ids in the journal of " + name).isPositive();
    assertThat(counted.applied())
        .as("applied in " + name)
        .isBetween(ended.applied() - counted.unknown(), begun.applied());
    assertThat(counted.lost())
        .as("lost in " + name)
        .isBetween(
            due - begun.applied(),
            due - Math.min(ended.applied(), counted.applied()) + counted.unknown());
    assertThat(counted.duplicated())
        .as("duplicated in " + name)
        .isBetween(ended.duplicated(), begun.duplicated());
  }
}
