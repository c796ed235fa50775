package dev.harrier.harness.fault;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.stack.ServerControl;
import java.time.Duration;

/** Kills a broker node with SIGKILL, and starts it again after a time. */
record KillNode(@Default("leader") Node node, @Default("0s") Duration lasts) implements NodeFault {
  @Override
  public Mark strike(Stage stage, Attempt attempt) throws InterruptedException {
    return node.takeDown(ServerControl::kill, "killed", lasts, attempt);
  }
}
