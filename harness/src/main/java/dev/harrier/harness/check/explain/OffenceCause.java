package dev.harrier.harness.check.explain;

/** The known ways in which a message comes to offend, each with what prevents it. */
public enum OffenceCause {
  NO_EFFECTS_AT_ALL(
      "Acked, and no message of the run had any effect",
      "Check that \"effects\" in the subject file names the place where the service writes and finds the id there, and read the service's log for errors."),
  AUTO_ACKED(
      "Acked automatically on delivery, and then not done",
      "Turn auto-ack off, and ack each message after its effect is stored."),
  ACKED_THEN_KILLED(
      "Acked, and then the process died before the effect",
      "Ack only after the effect is stored. The broker then redelivers whatever a crash interrupts."),
  ACKED_THEN_STOPPED(
      "Acked, and then the process was stopped before the effect",
      "Ack only after the effect is stored. On a stop, cancel the consumer and finish or flush all work before exiting."),
  ACKED_AFTER_FAILURE(
      "The handler failed, and the message was acked all the same",
      "Do not ack in a catch or finally block. Reject to a dead-letter queue, or publish a retry and await its confirm before the ack."),
  SKIPPED_ON_REDELIVERY(
      "Interrupted before the effect, redelivered, and then acked with no effect",
      "The service may mark a message as done before it does the work. Store the mark in the same transaction as the effect."),
  ACKED_WITHOUT_EFFECT(
      "Acked with no effect, by a process that went on running",
      "Look for a swallowed error, or a write or publish whose result is not awaited before the ack. If effects come later by design, set \"effects.lag\"."),
  NEVER_ALL_EFFECTS(
      "Acked, and no message of the run had all of its effects",
      "Check that each entry of \"effects\" in the subject file names the place where the service writes, and read the service's log for errors."),
  REST_SKIPPED_ON_REDELIVERY(
      "Interrupted between its effects, redelivered, and then acked without the rest",
      "The first effect makes the message look done. Store the others in an outbox in the same transaction, or make them again on a redelivery, with the message's id as their idempotency key."),
  ACKED_HALF_DONE(
      "Acked with only some of its effects, by a process that went on running",
      "Look for a swallowed error after the first effect, or a call whose result is not awaited before the ack. If the effect comes later by design, set its \"lag\"."),
  ACCEPTED_NOT_DONE(
      "Accepted with a 2xx, and then not done or not passed on",
      "Reply only after the commit, and after the broker's confirm of a persistent, mandatory publish. Or commit the message to an outbox with the row. If effects come later by design, set their \"lag\"."),
  UNCONFIRMED_HALF_DONE(
      "Never confirmed, and left with only some of its effects",
      "Make the effects one transaction: store what is to be sent in an outbox beside the row, and send it from there."),
  REJECTED_WITHOUT_ROUTE(
      "Rejected without requeue, and no dead-letter queue received it",
      "Give the queue a dead-letter exchange with a queue bound to it. If it has one, name that queue in the subject file, and on a quorum queue make the dead-letter strategy at-least-once."),
  DELIVERY_LIMIT(
      "Delivered again and again with no ack, and dropped at the delivery limit",
      "Give the queue a dead-letter route, so that the limit parks a message. Retry after a delay, instead of requeueing at once."),
  EXPIRED_WITHOUT_ROUTE(
      "Never settled in a queue with a TTL, and no dead-letter queue received it",
      "Give the queue a dead-letter exchange with a queue of its own bound to it, or remove the TTL. The broker drops a message whose dead-letter route leads back to the queue that it expired in."),
  NEVER_DELIVERED(
      "Confirmed, and gone from the broker before any consumer got it",
      "Do not purge or delete the queue at start. Make it durable, and neither exclusive nor auto-delete. Give a TTL or a length limit a dead-letter route."),
  GONE_AFTER_RETURN(
      "Went back to the queue unacked, and was never delivered again",
      "Check that the queue outlives its consumers and is not purged at start, and give any TTL or delivery limit a dead-letter route."),
  REPEATED_WITHOUT_REDELIVERY(
      "The effect was repeated with no redelivery to explain it",
      "The repeat is the service's own: look for a retried write, a handler that is registered twice, or a batch that is sent again. Make the write idempotent on the message's id."),
  ACK_LOST(
      "The effect was done, the ack never reached the broker, and the redelivery was done again",
      "Store the message's id under a unique key, in the same transaction as its effect, and skip an id that is stored. If repeats are harmless, write \"promise: at-least-once\"."),
  REQUEUED_AFTER_EFFECT(
      "Handed back to the queue after its effect, and done again",
      "Roll the effect back before a requeue, or store the message's id with the effect and skip an id that is stored."),
  PUBLISHED_TWICE(
      "Published more than once, as after a lost confirm, and more than one copy was done",
      "Store the message's id under a unique key, in the same transaction as its effect, and skip an id that is stored. If repeats are harmless, write \"promise: at-least-once\"."),
  COPY_DONE_AGAIN(
      "Came again as a copy, such as a retry, after its effect was done",
      "Retry only what has had no effect, or store the message's id with the effect and skip an id that is stored."),
  POISON_APPLIED(
      "A message that must fail took effect",
      "Validate before the first write, or do all of a message's writes in one transaction that a failure rolls back."),
  REFUSED_APPLIED(
      "Returned to the publisher as unroutable, and applied all the same",
      "Check that nothing else feeds the service, and that \"effects\" in the subject file picks the right id."),
  NEVER_SENT(
      "An effect has an id that was never sent",
      "Check that \"effects\" in the subject file picks the message's id unchanged, and matches nothing else."),
  WRONG_VALUE(
      "An effect holds another value than its message did",
      "Compare the two values in the story. Look for state that handlers share, a batch that pairs ids with the wrong rows, or a conversion that rounds. If a field is absent, check its name under \"values\" in the subject file."),
  COMPETING_CONSUMERS(
      "Several consumers shared the queue, and a later message of the key was done first",
      "Let one consumer have each key: make the queue single-active-consumer, or route each key to one of several such queues."),
  CONCURRENT_HANDLERS(
      "One consumer was given both messages, and did the later one first",
      "Run the messages of one key one after another, and await each effect before the next begins. Only different keys may run at once."),
  OVERTAKEN_AFTER_REPLY(
      "Its request was answered before the later one was sent, and the later one was done first",
      "Whatever goes on after the reply must keep each key's order: publish an outbox's rows in sequence, give each key to one consumer, and run its messages one after another."),
  OVERTAKEN_DURING_RETRY(
      "It failed at first, and later messages of its key went ahead of its retry",
      "Hold a key back while one of its messages waits for a retry. A retry queue lets all that follow go ahead."),
  OVERTAKEN_AFTER_REQUEUE(
      "Handed back to the queue, while later messages of its key went ahead",
      "Retry in place instead of requeueing, or hand back the key's later messages too before any of them starts."),
  OVERTAKEN_AFTER_INTERRUPTION(
      "Taken back by the broker, while a later message of its key was done",
      "Start a message only when the one before it of its key is done, and drop all that are waiting when the channel closes or a drain begins."),
  NOT_CONSUMED(
      "No consumer took it from the queue",
      "Subscribe again after a cancel, a closed channel or a lost connection, and check that unsettled messages have not used up the prefetch."),
  REQUEUE_LOOP(
      "Handed back to the queue each time that it was delivered",
      "Count the attempts, retry after a delay, and park the message after the last one."),
  NEVER_SETTLED(
      "Delivered, and neither acked nor rejected on a working connection",
      "Settle every delivery on every path, errors included, and give the handler a timeout."),
  COPY_WAITING(
      "Settled, and a copy of it still waits in a queue",
      "Look for a retry that never ends, a retry delay longer than the run, or a retry queue that leads nowhere."),
  GIVEN_UP(
      "The service gave up on a message that could have succeeded",
      "Retry passing errors after a delay, and do not count an outage or a shutdown as a failed attempt."),
  PARKED_BY_BROKER(
      "The broker dead-lettered it, though no consumer had rejected it",
      "Every requeue and lost connection counts toward a delivery limit. Raise that limit or the queue's length limit, and retry after a delay."),
  EXPIRED(
      "It waited in the queue for longer than its TTL",
      "Raise the TTL, or consume sooner: with more consumers, or a quicker recovery."),
  REJECTED_AFTER_EFFECT(
      "Rejected after its effect was done",
      "Ack a message whose effect is stored, or roll the effect back before rejecting it."),
  RETURNED_UNROUTABLE(
      "Returned to the publisher, because the route to the queue had gone",
      "Do not unbind or delete the queue or its exchange when an instance stops or starts, and make neither of them auto-delete: the other instances and the publishers still need them."),
  NO_COMMON_CAUSE(
      "No common cause was found",
      "Read their stories with \"harrier explain\", beside the service's logs.");

  final String title;
  final String remedy;

  OffenceCause(String title, String remedy) {
    this.title = title;
    this.remedy = remedy;
  }
}
