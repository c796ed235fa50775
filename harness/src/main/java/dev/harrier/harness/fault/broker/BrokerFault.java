package dev.harrier.harness.fault.broker;

import dev.harrier.harness.fault.StackFault;

/** A fault that is done to the broker itself. */
interface BrokerFault extends StackFault {
  @Override
  default String target() {
    return "the broker";
  }

  @Override
  default boolean needsBroker() {
    return true;
  }
}
