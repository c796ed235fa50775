package dev.harrier.harness.fault;

/** A fault that is done to the broker itself. */
sealed interface BrokerFault extends StackFault permits NodeFault, PauseBroker, MemoryAlarm {
  @Override
  default boolean needsBroker() {
    return true;
  }
}
