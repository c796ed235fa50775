package dev.harrier.harness.check.steps;

/** The known ways in which a gap between two steps is unsafe, each with what mends it. */
enum GapPattern {
  ACK_BEFORE_EFFECT(
      "it is acknowledged, and its effect has not happened",
      "Ack last: after the commit, the reply or the publisher confirm. Turn auto-ack off, and await each write."),
  REPLY_BEFORE_WORK(
      "the request has its 2xx, and its work is only in memory",
      "Reply last: after the commit, or after the publisher confirm. To reply sooner, store the message in an outbox first."),
  PUBLISH_WITHOUT_CONFIRM(
      "the request has its 2xx, and nothing shows that the broker has the message",
      "Turn publisher confirms on, and await the confirm before the reply."),
  COMMIT_BEFORE_PUBLISH(
      "the transaction has committed, and the message is never published",
      "Write the message to an outbox in the same transaction, and publish it from there."),
  PUBLISH_BEFORE_COMMIT(
      "the message is published, and the transaction never commits",
      "Write the message to an outbox in the same transaction, and publish it from there."),
  MARK_BEFORE_EFFECT(
      "it is marked as done, and its effect never happens",
      "Commit the mark and the effect in one transaction. Where the effect is a call or a publish, make it first, with the message's id as its idempotency key."),
  EFFECT_BEFORE_MARK(
      "its effect has happened, and it is not yet marked as done",
      "Commit the mark and the effect in one transaction. Where the effect is a call or a publish, give it the message's id as its idempotency key."),
  NO_DEDUPLICATION(
      "it comes again, and nothing shows that it is done",
      "Store the message's id under a unique key, in the same transaction as its effect, and skip an id that is stored. If repeats are harmless, write \"promise: at-least-once\"."),
  CHECK_THEN_ACT(
      "both instances find that it is not done, and both do it",
      "Let the store decide: write the id under a unique key in the effect's own transaction or script. Do not rely on an earlier look, or on a lease."),
  BLIND_RESEND(
      true,
      "the request is sent again, though it has taken effect",
      "Make the write idempotent on the message's id, in one statement or script. A driver may resend by itself after a reconnection."),
  RESEND_TAKEN_FOR_DUPLICATE(
      true,
      "the request is sent again, finds its own first attempt, and the message is skipped",
      "Commit the mark and the effect in one transaction or script, so that a mark proves its effect."),
  RETRY_WITHOUT_KEY(
      true,
      "the call is retried, and the server cannot tell that it is the same",
      "Send the message's id as the idempotency key, the same in every attempt."),
  SWALLOWED_ERROR(
      true,
      "the request fails, and the message is acknowledged all the same",
      "Let the error reach the handler, and requeue or retry the message. Do not ack in a catch or finally block."),
  IGNORED_ERROR_REPLY(
      true,
      "the server says that it failed, and the message is acknowledged all the same",
      "Check each response's status and each publisher confirm, and requeue or retry the message on a failure."),
  REJECTED_WITHOUT_ROUTE(
      true,
      "it is rejected for a passing error, and no dead-letter queue receives it",
      "Requeue or retry after a passing error, and give the queue a dead-letter route."),
  CLAIM_NEVER_RELEASED(
      "it comes back again and again, and no instance can finish it",
      "Release a claim when the handler fails, and let it expire soon after a crash. Open a new connection in place of a broken one."),
  NEVER_SETTLED(
      true,
      "it is neither acknowledged nor handed back",
      "Settle every delivery on every path, errors included, and give the handler a timeout."),
  HALF_DONE(
      "some of its effects are stored, and nothing is left that would make the rest",
      "Make the effects one transaction: store what is to be sent in an outbox beside the row, and send it from there."),
  WRONG_VALUE(
      "its effect holds another value than it did",
      "Take every value from the message that is being handled, and keep nothing of a failed attempt in state that the next one reads."),
  OVERTAKEN_IN_KEY(
      "a later message of its key goes ahead of it",
      "Start a message only when the one before it of its key is done. Hold the key back through a retry, and drop what is waiting when the channel closes."),
  EARLY_DRAIN(
      "the shutdown cuts its handler short",
      "On the stop signal, cancel the consumer, wait for the running handlers, and only then close the connections and pools.");

  /**
   * Whether the flaw is in how the handler takes one step's failure, and not in the order of two.
   */
  final boolean reaction;

  final String why;
  final String remedy;

  GapPattern(String why, String remedy) {
    this(false, why, remedy);
  }

  GapPattern(boolean reaction, String why, String remedy) {
    this.reaction = reaction;
    this.why = why;
    this.remedy = remedy;
  }
}
