package dev.harrier.scenarios.flawed;

/** Calls {@code waitForConfirms} and drops its result, which is false after a nack. */
public final class IgnoresNack {

  private IgnoresNack() {}

  public static void main(String[] arguments) throws Exception {
    Output.forward(
        (output, delivery) -> {
          output.publishForConfirm(delivery, true, Output.PERSISTENT);
          output.channel.waitForConfirms(Output.CONFIRM_MILLIS);
          output.requireRouted();
        });
  }
}
