package dev.harrier.harness.fault;

/** A fault that is done to what all instances share. */
public sealed interface StackFault extends Fault
    permits Send,
        MassExpiry,
        DeleteQueue,
        OutputFault,
        RotatePassword,
        StoreOutage,
        FindCapacity,
        ExpirePresence,
        Run,
        Observe,
        BrokerFault {
  /** What the report names as the target. */
  String target();

  /** Does the fault, repairs what is the harness's to repair, and says whether it hit. */
  Mark strike(Stage stage, Attempt attempt) throws InterruptedException;
}
