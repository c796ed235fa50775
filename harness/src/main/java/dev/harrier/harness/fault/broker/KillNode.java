package dev.harrier.harness.fault.broker;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.stack.ServerControl;
import java.time.Duration;

/** Kills a broker node with SIGKILL, and starts it again after a time. */
record KillNode(@Default("leader") NodeChoice node, @Default("0s") Duration lasts)
    implements NodeFault {
  @Override
  public FaultResult inject(Injection injection) throws InterruptedException {
    return node.takeDown(ServerControl::kill, "killed", lasts, injection);
  }
}
