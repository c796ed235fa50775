package dev.harrier.harness.subject;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.process.Signal;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an instance is asked to stop.
 *
 * @param grace how long it may take before it is killed
 * @param cleanExits by default 0, and death by the stop signal
 */
public record StopSettings(
    @Default("SIGTERM") StopSignal signal,
    @Default("30s") Duration grace,
    @Nullable List<Integer> cleanExits) {

  public boolean isClean(int exitCode) {
    return cleanExits == null
        ? exitCode == 0 || exitCode == 128 + signal.number
        : cleanExits.contains(exitCode);
  }

  /** The signals that ask a process to stop. */
  public enum StopSignal {
    SIGHUP(1),
    SIGINT(2),
    SIGQUIT(3),
    SIGTERM(15);

    private final int number;

    StopSignal(int number) {
      this.number = number;
    }

    public static StopSignal parse(String text) {
      for (StopSignal signal : values()) {
        if (Names.same(signal.name(), text) || Names.same(signal.name(), "SIG" + text)) {
          return signal;
        }
      }
      throw new IllegalArgumentException(
          Names.unknown("stop signal", text, Arrays.stream(values()).map(Enum::name).toList()));
    }

    public Signal toSignal() {
      return Signal.valueOf(name().substring("SIG".length()));
    }
  }
}
