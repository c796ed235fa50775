package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;

/** A fault that is done to one instance, or to each in turn. */
public sealed interface InstanceFault extends Fault
    permits SilentDrop,
        Stall,
        Reset,
        Outage,
        Flap,
        SlowLink,
        StallPublisher,
        WithholdConfirms,
        ChannelError,
        ConsumerTimeout,
        Throttle,
        Crash,
        CrashBeforeAck,
        CrashAfterAck,
        Pause,
        Wedge,
        Restart,
        Stop,
        Start {
  /** Does the fault, repairs what is the harness's to repair, and says whether it hit. */
  Mark strike(Instance target, Attempt attempt) throws InterruptedException;

  /** Whether it is meant for an instance that gets work, and so would miss a standby. */
  default boolean aimsAtWork() {
    return true;
  }
}
