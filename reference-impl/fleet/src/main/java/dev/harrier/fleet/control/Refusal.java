package dev.harrier.fleet.control;

/** A command that was understood and not carried out, or not in full. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean forcible;

  Refusal(String message, boolean forcible) {
    super(message);
    this.forcible = forcible;
  }

  /** Whether force would get it through. */
  public boolean forcible() {
    return forcible;
  }
}
