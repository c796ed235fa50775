package dev.harrier.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.reports.summary.Messages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a service's journal says of values and order. It has the line {@code value ID SENT STORED}
 * for each value, and {@code turn ID KEY SEQUENCE} for each effect in its turn.
 */
record JournalDetails(List<String[]> lines) {
  static JournalDetails read(Path file) throws IOException {
    return new JournalDetails(
        Files.readAllLines(file).stream().map(line -> line.split(" ")).toList());
  }

  void assertAgreesWith(String name, Messages counted) {
    List<String[]> values = startingWith("value");
    List<String[]> turns = startingWith("turn");
    assertThat(counted.wrong())
        .as("wrong in " + name)
        .isEqualTo(
            values.isEmpty()
                ? null
                : values.stream().filter(line -> !line[2].equals(line[3])).count());
    assertThat(counted.reordered())
        .as("reordered in " + name)
        .isEqualTo(
            turns.isEmpty()
                ? null
                : IntStream.range(0, turns.size()).filter(turn -> isLate(turns, turn)).count());
  }

  private static boolean isLate(List<String[]> turns, int turn) {
    String[] own = turns.get(turn);
    return turns.subList(0, turn).stream()
        .anyMatch(
            other -> other[2].equals(own[2]) && Long.parseLong(other[3]) > Long.parseLong(own[3]));
  }

  private List<String[]> startingWith(String word) {
    return lines.stream().filter(line -> line[0].equals(word)).toList();
  }
}
