package dev.harrier.benchmarks.library;

import dev.harrier.benchmarks.frame.Bench;
import dev.harrier.benchmarks.frame.Metric;
import dev.harrier.harness.stack.StackKind;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The CPU time used so far by this process and, on a native stack, by its servers. */
public record CpuTimes(long clientNanos, long brokerNanos, long storeNanos) {
  public static final Metric CLIENT = Metric.less("client CPU µs");
  static final Metric BROKER = Metric.less("broker CPU µs");
  static final Metric STORE = Metric.less("store CPU µs");

  public static CpuTimes now() {
    List<ProcessHandle.Info> servers =
        ProcessHandle.current().descendants().map(ProcessHandle::info).toList();
    return new CpuTimes(
        nanos(List.of(ProcessHandle.current().info()), ".*"),
        nanos(servers, ".*beam.*"),
        nanos(servers, ".*(redis|postgres).*"));
  }

  private static long nanos(List<ProcessHandle.Info> processes, String command) {
    return processes.stream()
        .filter(info -> info.command().orElse("").matches(command))
        .mapToLong(info -> info.totalCpuDuration().orElse(Duration.ZERO).toNanos())
        .sum();
  }

  /** The rate, and then those times that this stack shows. */
  public static List<Metric> withRate(Bench bench) {
    return bench.stack().info().kind() == StackKind.NATIVE
        ? List.of(Metric.RATE, CLIENT, BROKER, STORE)
        : List.of(Metric.RATE, CLIENT);
  }

  /** The rate, and the CPU time for each message since these times were taken. */
  public Map<Metric, Double> since(int messages, long elapsedNanos) {
    CpuTimes now = now();
    return Map.of(
        Metric.RATE,
        messages * 1e9 / elapsedNanos,
        CLIENT,
        (now.clientNanos - clientNanos) / 1e3 / messages,
        BROKER,
        (now.brokerNanos - brokerNanos) / 1e3 / messages,
        STORE,
        (now.storeNanos - storeNanos) / 1e3 / messages);
  }
}
