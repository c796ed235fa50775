package dev.harrier.harness.check;

/** What can be wrong with one message, gravest first. Each is judged under its own key. */
enum Offence {
  LOST("lost", "confirmed, but never applied and in no queue", "lost"),
  DUPLICATED("duplicated", "applied more than once", "applied more than once"),
  UNEXPECTED(
      "unexpected", "applied, though refused, poison or never sent", "applied that must not be"),
  REMAINING("remaining", "still queued at the end", "still queued"),
  LEFTOVER("leftover", "finished, yet a copy is still queued", "left behind as a queued copy"),
  PARKED("parked", "healthy, yet parked", "parked though healthy"),
  EXPIRED("expired", "healthy, yet expired", "expired though healthy"),
  UNTIMED("untimed", "applied, but no ack for it reached the broker", "applied and never acked");

  final String key;
  final String problem;
  final String verb;

  Offence(String key, String problem, String verb) {
    this.key = key;
    this.problem = problem;
    this.verb = verb;
  }
}
