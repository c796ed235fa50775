package dev.harrier.harness.fault.queue;

import dev.harrier.harness.input.Plugin;
import java.util.List;

/** The faults on queues. */
public final class QueueFaults implements Plugin {
  @Override
  public List<Class<? extends Record>> records() {
    return List.of(
        Send.class, MassExpiry.class, DeleteQueue.class, FillOutput.class, UnbindOutput.class);
  }
}
