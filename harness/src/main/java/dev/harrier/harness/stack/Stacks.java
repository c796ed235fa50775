package dev.harrier.harness.stack;

import java.util.function.Consumer;

/** Chooses and starts stacks. */
@SuppressWarnings("DoNotCallSuggester")
public final class Stacks {
  private Stacks() {}

  /**
   * Gets whatever programs are missing and starts them. A failed or interrupted start leaves
   * nothing running.
   *
   * @param progress gets one plain line for each step, from any thread
   * @throws SetupException if the stack cannot be had
   * @throws StackException if the thread is interrupted
   */
  public static Stack start(StackRequest request, Consumer<String> progress) {
    throw new SetupException("no stack of kind " + request.kind() + " is available.");
  }

  /** Says what {@link #start} would do. Starts and installs nothing. */
  public static Diagnosis diagnose(StackRequest request) {
    throw new SetupException("no stack of kind " + request.kind() + " is available.");
  }
}
