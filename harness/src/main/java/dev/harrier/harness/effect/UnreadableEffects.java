package dev.harrier.harness.effect;

import java.util.Objects;

/** The effects cannot be known in full, so the run proves nothing about loss. */
public final class UnreadableEffects extends Exception {
  private static final long serialVersionUID = 1L;

  public UnreadableEffects(String message) {
    super(message);
  }

  public UnreadableEffects(String what, Exception cause) {
    super(
        "cannot read " + what + ": " + Objects.toString(cause.getMessage(), cause.toString()),
        cause);
  }
}
