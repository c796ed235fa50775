package dev.harrier.harness.sample;

/** The producer gave nothing that a run's messages could be made from. */
class UnusableSample extends Exception {
  private static final long serialVersionUID = 1L;

  UnusableSample(String message) {
    super(message);
  }

  /** A part of the message follows the id, and does not hold it as text. */
  static final class DependsOnId extends UnusableSample {
    private static final long serialVersionUID = 1L;

    DependsOnId(String where) {
      super(
          "part of "
              + where
              + " changes with the id, but is not the id as it was given. Harrier cannot make a"
              + " checksum, a signature, or an id that is compressed, encoded or a binary number.");
    }
  }
}
