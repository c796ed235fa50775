package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;

/** A fault that is done to one instance, or to each in turn. */
public non-sealed interface InstanceFault extends Fault {
  /** Does the fault, repairs what is the harness's to repair, and says whether it hit. */
  FaultResult inject(Instance target, Injection injection) throws InterruptedException;

  /** Whether it is meant for an instance that gets work, and so would miss a standby. */
  default boolean aimsAtWork() {
    return true;
  }

  /** Whether it would miss a producer, which consumes no queue. */
  default boolean needsSubscription() {
    return false;
  }

  /** False for a fault that is done to an instance which has stopped. */
  default boolean needsRunningTarget() {
    return true;
  }
}
