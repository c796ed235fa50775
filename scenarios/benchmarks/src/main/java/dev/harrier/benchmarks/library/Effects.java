package dev.harrier.benchmarks.library;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Where a round's effects show: one entry, the message's id, for each. */
interface Effects extends AutoCloseable {

  boolean reached(int count) throws Exception;

  List<String> ids() throws Exception;

  /** Removes the effects and the inbox's records. */
  @Override
  void close();

  static void requireEachOnce(List<String> ids, int messages) {
    Set<String> expected =
        IntStream.range(0, messages).mapToObj(Integer::toString).collect(Collectors.toSet());
    if (ids.size() != messages || !expected.equals(new HashSet<>(ids))) {
      throw new IllegalStateException(
          "%d messages had %d effects, on %d different ids"
              .formatted(messages, ids.size(), new HashSet<>(ids).size()));
    }
  }
}
