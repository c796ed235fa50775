package dev.harrier.scenarios.flawed;

/** Leaves the delivery mode at transient, so a classic queue confirms what it will not keep. */
public final class Transient {

  private Transient() {}

  public static void main(String[] arguments) throws Exception {
    Output.forward(
        (output, delivery) -> {
          output.publishForConfirm(delivery, true, Output.TRANSIENT);
          output.requireConfirm();
        });
  }
}
