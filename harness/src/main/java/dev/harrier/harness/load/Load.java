package dev.harrier.harness.load;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.input.Rate;
import dev.harrier.harness.input.Share;
import dev.harrier.harness.input.Size;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a scenario offers.
 *
 * @param rampTo the rate that is reached, in a straight line, by the end of {@code duration}
 * @param then further steps, each with a rate of its own
 * @param maxSize spreads the sizes evenly from {@code size} up to this
 * @param sizes shares of the messages that have another size
 * @param backlog messages that are published all at once, before the steady rate begins
 * @param poison the share of messages whose handler always fails
 * @param flaky the share whose handler fails at first
 * @param copies how often each id is published, back to back
 * @param trickle the rate after the load, while faults or recoveries go on
 */
public record Load(
    @Default("200/s") Rate rate,
    @Default("10s") Duration duration,
    @Nullable Rate rampTo,
    @Default("[]") List<LoadStep> then,
    @Default("constant") Spacing arrivals,
    @Default("256B") Size size,
    @Nullable Size maxSize,
    @Default("[]") List<Portion> sizes,
    @Default("0") int backlog,
    @Default("0%") Share poison,
    @Default("0%") Share flaky,
    @Default("1") int copies,
    @Default("50/s") Rate trickle) {
  public static final int MAX_MESSAGES = 100_000_000;
  private static final Duration MAX_DURATION = Duration.ofDays(1);
  private static final int MAX_COPIES = 100;

  /** What RabbitMQ 3 takes by default. */
  private static final Size MAX_SIZE = new Size(128 << 20);

  /** How messages are spread in time. */
  public enum Spacing {
    CONSTANT,
    POISSON
  }

  /** A share of the messages, and their size. */
  public record Portion(Size size, Share share) {
    public Portion {
      checkSize("size", size);
    }
  }

  public Load {
    List<LoadStep> steps = steps(new LoadStep(rate, duration, rampTo), then);
    if (backlog < 0) {
      throw new InvalidKey("backlog", "cannot be negative.");
    }
    if (lengthOf(steps).compareTo(MAX_DURATION) > 0) {
      throw new InvalidKey("duration", "is over the limit of 24h.");
    }
    double messages = steps.stream().mapToDouble(LoadStep::messages).sum() + backlog;
    if (messages < 1 || messages > MAX_MESSAGES) {
      throw new InvalidKey(
          "rate",
          "times duration, plus the backlog, must come to between 1 and 100 million messages.");
    }
    if (poison.fraction() + flaky.fraction() > 1) {
      throw new InvalidKey("poison", "and flaky together are over 100%.");
    }
    if (copies < 1 || copies > MAX_COPIES) {
      throw new InvalidKey("copies", "must be from 1 to " + MAX_COPIES + ".");
    }
    checkSize("size", size);
    if (maxSize != null) {
      checkSize("max-size", maxSize);
      if (maxSize.bytes() < size.bytes()) {
        throw new InvalidKey("max-size", "is below size, which is " + size + ".");
      }
    }
    if (sizes.stream().mapToDouble(portion -> portion.share().fraction()).sum() > 1 + 1e-9) {
      throw new InvalidKey("sizes", "have shares that come to over 100%.");
    }
  }

  /** Throws {@link IllegalArgumentException} for a body that is too large to publish. */
  public static void checkSize(String key, Size size) {
    if (size.bytes() > MAX_SIZE.bytes()) {
      throw new InvalidKey(key, "is over the limit of " + MAX_SIZE + ".");
    }
  }

  /** The time that all its steps take. */
  public Duration length() {
    return lengthOf(steps());
  }

  /** What sets it apart from a constant rate of equal messages, by key. */
  public Map<String, String> shape() {
    Map<String, String> shape = new TreeMap<>();
    if (rampTo != null || !then.isEmpty()) {
      shape.put(
          "steps", steps().stream().map(LoadStep::toString).collect(Collectors.joining(", ")));
    }
    if (arrivals != Spacing.CONSTANT) {
      shape.put("arrivals", Names.kebab(arrivals.name()));
    }
    if (maxSize != null) {
      shape.put("max-size", maxSize.toString());
    }
    sizes.forEach(
        each -> shape.merge("sizes", each.share() + " of " + each.size(), (a, b) -> a + ", " + b));
    if (copies > 1) {
      shape.put("copies", Integer.toString(copies));
    }
    return shape;
  }

  List<LoadStep> steps() {
    return steps(new LoadStep(rate, duration, rampTo), then);
  }

  private static List<LoadStep> steps(LoadStep first, List<LoadStep> others) {
    return Stream.concat(Stream.of(first), others.stream()).toList();
  }

  private static Duration lengthOf(List<LoadStep> steps) {
    return steps.stream().map(LoadStep::duration).reduce(Duration.ZERO, Duration::plus);
  }
}
