package dev.harrier.harness.fault.broker;

import dev.harrier.harness.input.Plugin;
import java.util.List;

/** The faults on the broker. */
public final class BrokerFaults implements Plugin {
  @Override
  public List<Class<? extends Record>> records() {
    return List.of(
        KillNode.class,
        RestartNode.class,
        Partition.class,
        PauseBroker.class,
        MemoryAlarm.class,
        RotatePassword.class);
  }
}
