package dev.harrier.harness.fault;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.stack.ServerControl;
import java.time.Duration;

/** Shuts a broker node down in good order, and starts it again after a time. */
record RestartNode(@Default("leader") Node node, @Default("0s") Duration lasts)
    implements NodeFault {
  @Override
  public Mark strike(Stage stage, Attempt attempt) throws InterruptedException {
    return node.takeDown(ServerControl::stop, "stopped", lasts, attempt);
  }
}
