package dev.harrier.harness.shard;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Names;
import dev.harrier.reports.suite.ShardRecord;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of several parts of a job.
 *
 * @param index counts from 1
 */
public record Shard(int index, int count) {
  private static final Pattern FORM = Pattern.compile("\\h*(\\d{1,9})\\h*/\\h*(\\d{1,9})\\s*");

  /** Far more than a search can try, and than the seeds that Harrier draws can differ by. */
  private static final long SEEDS_EACH = 1_000_000_000L;

  public Shard {
    if (count < 1 || count > ShardRecord.MOST_SHARDS) {
      throw new InputException(
          "The number of shards must be from 1 to " + ShardRecord.MOST_SHARDS + ".");
    }
    if (index < 1 || index > count) {
      throw new InputException(
          "There is no shard %d/%d. Shards count from 1/%d to %d/%d."
              .formatted(index, count, count, count, count));
    }
  }

  /** Reads {@code 2/5}, or throws {@link InputException}. */
  public static Shard parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw new InputException(
          Names.quote(text) + " is not a shard. Write the second of five as 2/5.");
    }
    return new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
  }

  /** Where this shard's search starts, so that no other shard reaches its seeds. */
  public long firstSeed(long seed) {
    return seed + (index - 1) * SEEDS_EACH;
  }

  @Override
  public String toString() {
    return index + "/" + count;
  }
}
