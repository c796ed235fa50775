package dev.harrier.fleet.control;

/** A command that was understood and not carried out, or not in full. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean forcible;
  private final boolean awaitsHeartbeat;

  private Refusal(String message, boolean forcible, boolean awaitsHeartbeat) {
    super(message);
    this.forcible = forcible;
    this.awaitsHeartbeat = awaitsHeartbeat;
  }

  Refusal(String message) {
    this(message, false, false);
  }

  static Refusal forcible(String message) {
    return new Refusal(message, true, false);
  }

  /** A refusal that a heartbeat from one of the remaining consumers would lift. */
  static Refusal untilConfirmed(String message) {
    return new Refusal(message, true, true);
  }

  /** Whether force would get it through. */
  public boolean forcible() {
    return forcible;
  }

  boolean awaitsHeartbeat() {
    return awaitsHeartbeat;
  }
}
