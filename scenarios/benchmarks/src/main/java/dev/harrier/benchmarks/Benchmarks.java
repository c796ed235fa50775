package dev.harrier.benchmarks;

import dev.harrier.benchmarks.frame.Row;
import dev.harrier.benchmarks.frame.Suite;
import dev.harrier.benchmarks.harness.CheckerRow;
import dev.harrier.benchmarks.harness.LoadCpu;
import dev.harrier.benchmarks.harness.LoadRow;
import dev.harrier.benchmarks.harness.RelayRow;
import dev.harrier.benchmarks.harness.TimeToBug;
import dev.harrier.benchmarks.harness.WideRows;
import dev.harrier.benchmarks.library.IdleLatency;
import dev.harrier.benchmarks.library.JdbcInbox;
import dev.harrier.benchmarks.library.KeyedOrder;
import dev.harrier.benchmarks.library.OutboxDrain;
import dev.harrier.benchmarks.library.OutboxLatency;
import dev.harrier.benchmarks.library.Recovery;
import dev.harrier.benchmarks.library.RedisCommitRow;
import dev.harrier.benchmarks.library.RedisInbox;
import dev.harrier.benchmarks.library.Starter;
import dev.harrier.benchmarks.library.Wide;
import java.nio.file.Path;
import java.util.List;

/** Runs the rows that {@code bench.rows} names, and writes the results under {@code target}. */
public final class Benchmarks {
  private static final List<Row> ROWS =
      List.of(
          Row.standard(RedisInbox::plan, "redisInbox"),
          Row.standard(JdbcInbox::plan, "jdbcInbox"),
          Row.standard(IdleLatency::plan, "idleLatency", "idleLatencyP50"),
          Row.standard(Recovery::plan, "recovery"),
          Row.standard(OutboxLatency::plan, "outboxLatency"),
          Row.onRequest(OutboxDrain::plan, "outbox"),
          Row.standard(Starter::plan, "starter"),
          Row.standard(KeyedOrder::plan, "keyedOrder"),
          Row.onRequest(Wide::plan, "libraryWide", "worstWideRow"),
          Row.onRequest(TimeToBug::plan, "timeToBug"),
          Row.standard(LoadRow::plan, "loadRate"),
          Row.standard(LoadCpu::plan, "loadCpu"),
          Row.standard(RelayRow::plan, "relayRate"),
          Row.standard(CheckerRow::plan, "checker"),
          Row.onRequest(RedisCommitRow::plan, "redisCommit"),
          Row.onRequest(WideRows::commands, "commands"),
          Row.onRequest(WideRows::effectReads, "effectReads"),
          Row.onRequest(WideRows::stackStart, "stackStart"));

  private Benchmarks() {}

  /**
   * Exits with 0 even if a target is missed, 1 if a contender's result is wrong, 2 on bad input.
   */
  public static void main(String[] args) {
    System.exit(Suite.run(ROWS, System.getProperties(), Path.of("target"), System.out));
  }
}
