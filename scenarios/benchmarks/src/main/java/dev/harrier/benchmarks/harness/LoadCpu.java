package dev.harrier.benchmarks.harness;

import dev.harrier.benchmarks.frame.Bench;
import dev.harrier.benchmarks.frame.Contender;
import dev.harrier.benchmarks.frame.Contest;
import dev.harrier.benchmarks.frame.Metric;
import dev.harrier.benchmarks.frame.Ratio;
import dev.harrier.benchmarks.frame.Row;
import dev.harrier.harness.process.TempFolder;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.topology.QueueSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The CPU time of a whole {@code ./harrier run}, beside that of a whole PerfTest process. */
public final class LoadCpu {
  private static final Metric SECONDS = Metric.less("CPU s");
  private static final int RATE = 5_000;
  private static final long SAMPLE_MILLIS = 10;

  private LoadCpu() {}

  /** See {@link Row.Planner}. */
  public static List<Contest> plan(Bench bench) {
    int seconds = bench.scaled(20);
    Contender ours =
        new Contender(
            "./harrier run",
            "baseline on reference, with work=0ms. Its own process starts the servers, publishes, relays and reads the subject's traffic, reads the effects, judges and reports. The subject and the servers are not counted.",
            () -> harrier(bench, seconds));
    Sandbox sandbox = bench.own(bench.stack().openSandbox());
    List<Contender> peers =
        Stream.of("-XX:TieredStopAtLevel=4", "-XX:TieredStopAtLevel=1")
            .map(
                compiler ->
                    new Contender(
                        "PerfTest " + compiler,
                        "Its main class, with one producer and one consumer.",
                        () -> perfTest(sandbox, compiler, seconds)))
            .toList();
    return List.of(
        new Contest(
            "loadCpu",
            String.format(
                Locale.US,
                "Send %,d confirmed messages of %d bytes a second through a quorum queue, for %d s.",
                RATE,
                Trial.BODY_BYTES,
                seconds),
            List.of(SECONDS),
            Stream.concat(Stream.of(ours), peers.stream()).toList(),
            List.of(Ratio.gain("loadCpu", SECONDS, ours, peers).withTarget(2)),
            Contest.Pace.IN_COLD_TURNS));
  }

  /** Its exit code is 0 only if every message took effect once. */
  private static Map<Metric, Double> harrier(Bench bench, int seconds) throws Exception {
    try (TempFolder out = TempFolder.create("benchmark")) {
      return cpuOf(
          List.of(bench.launcher().toString(), "run", "baseline", "--out", out.path().toString()),
          "--set work=0ms --set load.size=%dB --set load.rate=%d/s --set load.duration=%ds"
              .formatted(Trial.BODY_BYTES, RATE, seconds));
    }
  }

  /** It ends only once it has received every message. */
  private static Map<Metric, Double> perfTest(Sandbox sandbox, String compiler, int seconds)
      throws Exception {
    try (Trial trial = new Trial(sandbox, QueueSettings.DEFAULT)) {
      return cpuOf(
          List.of(
              Path.of(System.getProperty("java.home"), "bin", "java").toString(),
              compiler,
              "-XX:+UseSerialGC",
              "-cp",
              System.getProperty("java.class.path"),
              "com.rabbitmq.perf.PerfTest",
              "--uri",
              sandbox.amqpUrl(sandbox.amqpNodes().get(0).address())),
          ("--predeclared --queue %s --flag persistent --flag mandatory --confirm 1000"
                  + " --tcp-no-delay false --qos %d --multi-ack-every %d --size %d --rate %d"
                  + " --pmessages %6$d --cmessages %6$d")
              .formatted(
                  trial.topology.queue(),
                  LoadRow.PREFETCH,
                  LoadRow.ACK_EVERY,
                  Trial.BODY_BYTES,
                  RATE,
                  RATE * seconds));
    }
  }

  /** A process that has ended no longer tells its time, so the last sample counts. */
  private static Map<Metric, Double> cpuOf(List<String> program, String options) throws Exception {
    List<String> command = new ArrayList<>(program);
    command.addAll(List.of(options.split(" ")));
    try (TempFolder folder = TempFolder.create("benchmark")) {
      Path log = folder.path().resolve("output.log");
      Process process =
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
      try {
        Duration cpu = Duration.ZERO;
        long deadline = System.nanoTime() + Trial.PATIENCE.multipliedBy(5).toNanos();
        while (!process.waitFor(SAMPLE_MILLIS, TimeUnit.MILLISECONDS)) {
          Records.require(System.nanoTime() - deadline < 0, "it did not end");
          cpu = process.info().totalCpuDuration().orElse(cpu);
        }
        Records.require(process.exitValue() == 0, Files.readString(log));
        return Map.of(SECONDS, cpu.toMillis() / 1e3);
      } finally {
        process.destroy();
      }
    }
  }
}
