package dev.harrier.consumer.internal.support;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/** Facts about this process, for names, presence and audit. */
public final class ThisProcess {
  public static final long PID = ProcessHandle.current().pid();

  private static final InetAddress HOST = host();
  private static final String NAME = "%.64s:%s:%s".formatted(HOST.getHostName(), PID, startTime());
  private static final AtomicLong SEQUENCE = new AtomicLong();

  /** Tells apart containers with one host name, process id and start time. */
  private static final String SALT =
      Integer.toHexString(ThreadLocalRandom.current().nextInt(1 << 24));

  private static long sampledAtNanos = System.nanoTime();
  private static long sampledCpuNanos = cpuNanos();
  private static double cores;

  private ThisProcess() {}

  /** A name never used before: host, process id, start time and a serial number. */
  public static String uniqueName() {
    return NAME + ":" + SALT + "-" + SEQUENCE.incrementAndGet();
  }

  public static String address() {
    return HOST.getHostAddress();
  }

  /** The cores used between the last two samples, which are at least 500 ms apart. */
  public static synchronized double cpu() {
    long now = System.nanoTime();
    if (now - sampledAtNanos >= MILLISECONDS.toNanos(500)) {
      long used = cpuNanos();
      cores = Math.round(100.0 * (used - sampledCpuNanos) / (now - sampledAtNanos)) / 100.0;
      sampledAtNanos = now;
      sampledCpuNanos = used;
    }
    return cores;
  }

  private static long cpuNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
  }

  private static Instant startTime() {
    Instant start = ProcessHandle.current().info().startInstant().orElseGet(Instant::now);
    return Instant.ofEpochSecond(start.getEpochSecond());
  }

  private static InetAddress host() {
    try {
      return InetAddress.getLocalHost();
    } catch (UnknownHostException unresolvable) {
      return InetAddress.getLoopbackAddress();
    }
  }
}
