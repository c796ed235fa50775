package dev.harrier.scenarios.flawed;

/** Waits for each confirm with no timeout. */
public final class WaitsForever {

  private WaitsForever() {}

  public static void main(String[] arguments) throws Exception {
    Output.forward(
        (output, delivery) -> {
          output.publishForConfirm(delivery, true, Output.PERSISTENT);
          output.channel.waitForConfirmsOrDie();
          output.requireRouted();
        });
  }
}
