package dev.harrier.scenarios.flawed;

/** Waits for each confirm, which the broker also gives for a message that it routed nowhere. */
public final class NoMandatory {

  private NoMandatory() {}

  public static void main(String[] arguments) throws Exception {
    Output.forward(
        (output, delivery) -> {
          output.publishForConfirm(delivery, false, Output.PERSISTENT);
          output.requireConfirm();
        });
  }
}
