package dev.harrier.harness.fault;

import dev.harrier.harness.wire.Caught;

/** Whether a fault met what it was meant to meet, and the evidence either way. */
public record Mark(boolean hit, String evidence) {
  static final Mark NOTHING_IN_FLIGHT = miss("the target was given no message to work on");
  static final Mark NOTHING_FLOWING = miss("no messages were flowing");
  static final Mark NOTHING_PUBLISHED = miss("the subject published nothing");

  static Mark hit(String evidence) {
    return new Mark(true, evidence);
  }

  static Mark miss(String why) {
    return new Mark(false, why);
  }

  static Mark hit(String what, Caught caught) {
    return hit(what + " with " + caught.held().size() + " unacknowledged");
  }
}
