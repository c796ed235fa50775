package dev.harrier.harness.load;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import java.lang.management.ManagementFactory;

/**
 * Notices a generator that falls behind by its own fault. Time spent waiting for the broker is the
 * broker's latency; time spent computing is not. For the generator's thread alone.
 */
final class LagWatch {
  private static final long TOLERATED_MICROS = 1_000_000;

  private final Recorder recorder;
  private long onTimeCpuNanos;
  private long onTimeMicros;
  private boolean late;
  private boolean doubted;

  LagWatch(Recorder recorder) {
    this.recorder = recorder;
  }

  void note(long dueMicros) {
    long now = recorder.nowMicros();
    long lag = now - dueMicros;
    if (lag < TOLERATED_MICROS / 10) {
      late = false;
    } else if (!late) {
      late = true;
      onTimeMicros = now;
      onTimeCpuNanos = cpuNanos();
    } else if (lag > TOLERATED_MICROS && now - onTimeMicros > TOLERATED_MICROS && !doubted) {
      doubted = (cpuNanos() - onTimeCpuNanos) / 1000 > (now - onTimeMicros) / 2;
      if (doubted) {
        recorder.event(
            new Event.Doubt(
                Event.Scope.TIMING,
                "The generator cannot keep up this load on this machine. Lower load.rate."));
      }
    }
  }

  private static long cpuNanos() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }
}
