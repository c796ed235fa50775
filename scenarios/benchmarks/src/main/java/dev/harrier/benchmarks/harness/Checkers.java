package dev.harrier.benchmarks.harness;

import dev.harrier.harness.check.Judge;
import dev.harrier.harness.check.Judgement;
import dev.harrier.harness.ledger.Ledger;
import dev.harrier.harness.ledger.Visitor;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/** The JMH benchmarks of {@link CheckerRow}. Each fork warms up on a small ledger. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 2)
@Measurement(iterations = 1)
@Fork(1)
public class Checkers {
  static final String SMALL = "small";
  static final String LARGE = "large";

  /** The folder that holds both run folders. */
  @Param("target/ledgers")
  public String ledgers = "";

  private Path folder = Path.of("");

  /** Chooses the ledger. */
  @Setup(Level.Iteration)
  public void choose(IterationParams iteration) {
    folder = Path.of(ledgers, iteration.getType() == IterationType.WARMUP ? SMALL : LARGE);
  }

  /** The verdict with its latencies, timeline and stories. */
  @Benchmark
  public Judgement harrier() {
    Judgement judgement =
        new Judge(Ledger.open(folder), Integer::toString).judge(log -> Optional.empty());
    var found = judgement.summary().messages();
    requirePlanted(found.lost(), found.duplicated(), found.unexpected());
    return judgement;
  }

  /** The peer. */
  @Benchmark
  public void multiset() {
    MultisetChecker checker = new MultisetChecker();
    Ledger.open(folder).replay(checker);
    requirePlanted(checker.lost(), checker.duplicated(), checker.unexpected());
  }

  /** What no checker of this ledger can avoid. */
  @Benchmark
  public void read() {
    Ledger.open(folder).replay(new Visitor() {});
  }

  private static void requirePlanted(long lost, long duplicated, long unexpected) {
    Records.require(
        lost == 1 && duplicated == 1 && unexpected == 0,
        "found %d lost, %d duplicated and %d unexpected".formatted(lost, duplicated, unexpected));
  }
}
