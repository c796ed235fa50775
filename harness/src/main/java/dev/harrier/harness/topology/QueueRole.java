package dev.harrier.harness.topology;

/** What it means for a message to be found in a queue. */
public enum QueueRole {
  /** It still waits for the subject. */
  WORK,
  /** It waits to go back to a work queue. */
  DELAY,
  /** It was set aside: parked by the subject, or dead-lettered by the broker. */
  PARKING,
  /** Nothing: the queue holds the subject's output, or belongs to another service. */
  OUTPUT
}
