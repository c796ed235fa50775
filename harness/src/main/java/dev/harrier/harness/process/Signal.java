package dev.harrier.harness.process;

/** The signals that a child can be sent. */
public enum Signal {
  TERM,
  INT,
  QUIT,
  HUP,
  KILL,
  STOP,
  CONT
}
