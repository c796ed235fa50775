package dev.harrier.harness.fault;

/** A fault that is done to what all instances share. */
public non-sealed interface StackFault extends Fault {
  /** What the report names as the target. */
  String target();

  /** Does the fault, repairs what is the harness's to repair, and says whether it hit. */
  FaultResult inject(Injection injection) throws InterruptedException;
}
