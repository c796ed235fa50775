package dev.harrier.consumer.internal.inbox;

import dev.harrier.consumer.RedisEffects.Write;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A batch as {@code commit.lua} reads it. Redis pays for each argument, so consecutive messages
 * whose writes differ only in their values form a series, which names its commands and keys once.
 */
record CommitArguments(List<String> keys, List<String> arguments) {
  static CommitArguments of(
      List<Outcome.Staged> batch, UnaryOperator<String> recordOf, String retentionMillis) {
    var call = new CommitArguments(new ArrayList<>(), new ArrayList<>(List.of(retentionMillis)));
    int start = 0;
    for (int end = 1; end <= batch.size(); end++) {
      if (end == batch.size() || !isAlike(batch.get(start).writes(), batch.get(end).writes())) {
        call.addSeries(batch.subList(start, end), recordOf);
        start = end;
      }
    }
    return call;
  }

  private void addSeries(List<Outcome.Staged> series, UnaryOperator<String> recordOf) {
    List<Write> writes = series.get(0).writes();
    Collections.addAll(arguments, Integer.toString(series.size()), Integer.toString(writes.size()));
    series.forEach(message -> keys.add(recordOf.apply(message.id())));
    for (Write write : writes) {
      keys.add(write.key());
      Collections.addAll(
          arguments, write.command(), write.type(), Integer.toString(write.arguments().size()));
    }
    for (Outcome.Staged message : series) {
      message.writes().forEach(write -> arguments.addAll(write.arguments()));
    }
  }

  private static boolean isAlike(List<Write> these, List<Write> those) {
    if (these.size() != those.size()) {
      return false;
    }
    for (int i = 0; i < these.size(); i++) {
      Write one = these.get(i);
      Write other = those.get(i);
      if (!one.command().equals(other.command())
          || !one.key().equals(other.key())
          || one.arguments().size() != other.arguments().size()) {
        return false;
      }
    }
    return true;
  }
}
