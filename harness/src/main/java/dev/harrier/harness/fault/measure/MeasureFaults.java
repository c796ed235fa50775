package dev.harrier.harness.fault.measure;

import dev.harrier.harness.input.Plugin;
import java.util.List;

/** The steps that break nothing. */
public final class MeasureFaults implements Plugin {
  @Override
  public List<Class<? extends Record>> records() {
    return List.of(RunTool.class, Observe.class, FindCapacity.class);
  }
}
