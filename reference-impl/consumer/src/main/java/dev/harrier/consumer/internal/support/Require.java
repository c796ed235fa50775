package dev.harrier.consumer.internal.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Argument checks whose messages name the value. */
public final class Require {
  /** Leaves room for {@code .retry.} and a delay within AMQP's 255 bytes. */
  private static final int LONGEST_QUEUE_NAME = 235;

  private Require() {}

  public static void that(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }

  public static long between(String what, long value, long min, long max) {
    if (value < min || value > max) {
      throw new IllegalArgumentException(
          what + " must be from " + min + " to " + max + ", got " + value);
    }
    return value;
  }

  public static Duration positive(String what, Duration value) {
    that(
        value.compareTo(Duration.ofMillis(1)) >= 0 && value.toDays() <= 3650,
        what + " must be from 1 ms to 10 years, got " + value);
    return value;
  }

  public static String text(String what, @Nullable String value) {
    if (value == null || value.isBlank()) {
      throw new IllegalArgumentException(what + " must not be empty");
    }
    return value;
  }

  public static void shortString(String what, String value) {
    that(value.getBytes(UTF_8).length <= 255, what + " must be at most 255 bytes");
  }

  public static String queueName(String name) {
    text("a queue's name", name);
    between("the bytes in a queue's name", name.getBytes(UTF_8).length, 1, LONGEST_QUEUE_NAME);
    return name;
  }
}
