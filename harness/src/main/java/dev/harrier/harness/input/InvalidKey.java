package dev.harrier.harness.input;

/** A mistake that a record's constructor finds, to be shown at the value of one of its keys. */
public final class InvalidKey extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  private final String key;

  /** The message is the key and then the problem, as in {@code times} and {@code is too high.} */
  public InvalidKey(String key, String problem) {
    super(key + " " + problem);
    this.key = key;
  }

  String key() {
    return key;
  }
}
