package dev.harrier.scenarios.flawed;

/** Takes a publish for done once it is in the socket's buffer. */
public final class NoConfirms {

  private NoConfirms() {}

  public static void main(String[] arguments) throws Exception {
    Output.forward((output, delivery) -> output.publish(delivery, true, Output.PERSISTENT));
  }
}
