package dev.harrier.harness.run;

/** Where a run tells a person how it is going. Called from any thread. */
public interface Progress {
  /** Something has happened. */
  void step(String line);

  /** The state of things, which the next such line makes obsolete. Comes several times a second. */
  void status(String line);
}
