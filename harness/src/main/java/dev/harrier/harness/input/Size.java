package dev.harrier.harness.input;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** A count of bytes. As in RabbitMQ's own settings, a KB is 1,000 bytes and a KiB is 1,024. */
public record Size(int bytes) {
  private static final Units UNITS =
      new Units("size", "256B, 4KB or 1MiB")
          .with(1, "b", "byte", "bytes")
          .with(1_000, "kb")
          .with(1_000_000, "mb")
          .with(1_000_000_000, "gb")
          .with(1 << 10, "kib")
          .with(1 << 20, "mib")
          .with(1 << 30, "gib");

  public Size {
    if (bytes < 0) {
      throw new IllegalArgumentException("a size cannot be negative, got " + bytes + ".");
    }
  }

  public static Size parse(String text) {
    BigDecimal bytes = UNITS.read(text).scaled().setScale(0, RoundingMode.HALF_UP);
    if (bytes.compareTo(BigDecimal.valueOf(Integer.MAX_VALUE)) > 0) {
      throw new IllegalArgumentException("a size must be under 2GiB, got " + text + ".");
    }
    return new Size(bytes.intValueExact());
  }

  @Override
  public String toString() {
    if (bytes == 0) {
      return "0B";
    } else if (bytes % 1_000_000 == 0) {
      return bytes / 1_000_000 + "MB";
    } else if (bytes % (1 << 20) == 0) {
      return (bytes >> 20) + "MiB";
    } else if (bytes % 1_000 == 0) {
      return bytes / 1_000 + "KB";
    }
    return bytes % (1 << 10) == 0 ? (bytes >> 10) + "KiB" : bytes + "B";
  }
}
