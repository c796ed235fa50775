package dev.harrier.harness.fault;

import dev.harrier.harness.wire.amqp.InFlightSnapshot;

/** Whether a fault hit what it aimed at, such as work in flight, and the evidence. */
public record FaultResult(boolean hit, String evidence) {
  public static final FaultResult NOTHING_IN_FLIGHT =
      miss("the target was given no message to work on");
  public static final FaultResult NOTHING_FLOWING = miss("no messages were flowing");
  public static final FaultResult NOTHING_PUBLISHED = miss("the subject published nothing");

  public static FaultResult hit(String evidence) {
    return new FaultResult(true, evidence);
  }

  public static FaultResult miss(String why) {
    return new FaultResult(false, why);
  }

  public static FaultResult hit(String what, InFlightSnapshot inFlight) {
    return hit(what + " with " + inFlight.held().size() + " unacknowledged");
  }
}
