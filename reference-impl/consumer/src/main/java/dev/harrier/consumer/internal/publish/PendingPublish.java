package dev.harrier.consumer.internal.publish;

import static java.util.Objects.requireNonNullElse;

import dev.harrier.consumer.Destination;
import dev.harrier.consumer.Outgoing;
import dev.harrier.consumer.Receipt;
import dev.harrier.consumer.internal.support.Deadline;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One message on its way. Its mutable fields are guarded by its {@link PendingPublishes}. */
final class PendingPublish {
  final Destination destination;
  final Outgoing message;
  final Deadline deadline;

  /** Whether a nack ends it, for a caller that has its own way of trying again. */
  final boolean endsOnNack;

  final CompletableFuture<Receipt> receipt = new CompletableFuture<>();

  /** Whether an earlier attempt may have reached a queue. */
  boolean maybeEnqueued;

  /** Whether it was in flight when the broker closed the channel over some message. */
  boolean sendAlone;

  boolean ended;
  @Nullable String returnedFor;
  String lastProblem = "";

  PendingPublish(Destination destination, Outgoing message, Deadline deadline, boolean endsOnNack) {
    this.destination = destination;
    this.endsOnNack = endsOnNack;
    this.message = message;
    this.deadline = deadline;
  }

  Receipt confirmed() {
    return new Receipt(id(), Receipt.Status.CONFIRMED, "");
  }

  Receipt failed(String reason) {
    return new Receipt(
        id(), maybeEnqueued ? Receipt.Status.UNKNOWN : Receipt.Status.REFUSED, reason);
  }

  String id() {
    return requireNonNullElse(message.properties().getMessageId(), "");
  }
}
