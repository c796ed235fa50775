package dev.harrier.harness.fault.process;

import dev.harrier.harness.input.Plugin;
import java.util.List;

/** The faults on an instance's process. */
public final class ProcessFaults implements Plugin {
  @Override
  public List<Class<? extends Record>> records() {
    return List.of(
        Throttle.class,
        Crash.class,
        CrashBeforeAck.class,
        CrashAfterAck.class,
        Pause.class,
        Wedge.class,
        Restart.class,
        Stop.class,
        Start.class);
  }
}
