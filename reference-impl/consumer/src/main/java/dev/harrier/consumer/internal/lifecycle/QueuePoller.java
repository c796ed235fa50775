package dev.harrier.consumer.internal.lifecycle;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Command;
import dev.harrier.consumer.internal.link.AmqpConnection;
import dev.harrier.consumer.internal.link.AmqpErrors;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Asks the broker about a queue at intervals, without waiting for the answer. It has a channel of
 * its own, since a missing queue closes the channel that asked. Owned by the consumer's thread.
 */
final class QueuePoller {
  private static final Duration INTERVAL = Duration.ofSeconds(1);
  private static final Duration DEADLINE = Duration.ofSeconds(5);

  private final String queue;
  private final AmqpConnection link;
  private @Nullable Channel channel;
  private @Nullable CompletableFuture<Command> pending;
  private Deadline nextQuestion = Deadline.now();
  private Deadline answerBy = Deadline.now();

  /** A queue that does not exist has no messages and no consumers. */
  record Counts(long depth, int consumers) {}

  QueuePoller(String queue, AmqpConnection link) {
    this.queue = queue;
    this.link = link;
  }

  /** Returns each answer once. */
  @Nullable Counts poll() throws IOException {
    CompletableFuture<Command> asked = pending;
    if (asked == null && nextQuestion.passed()) {
      if (channel == null || !channel.isOpen()) {
        channel = link.openChannel();
      }
      answerBy = Deadline.after(DEADLINE);
      pending =
          channel.asyncCompletableRpc(
              new AMQP.Queue.Declare.Builder().queue(queue).passive().build());
    }
    if (asked == null || !asked.isDone()) {
      return null;
    }
    pending = null;
    nextQuestion = Deadline.after(INTERVAL);
    try {
      AMQP.Queue.DeclareOk answer = (AMQP.Queue.DeclareOk) asked.join().getMethod();
      return new Counts(answer.getMessageCount(), answer.getConsumerCount());
    } catch (CompletionException e) {
      return AmqpErrors.isNotFound(e) ? new Counts(0, 0) : null;
    }
  }

  boolean isOverdue() {
    return pending != null && answerBy.passed();
  }

  void close() {
    Channel open = channel;
    if (open != null) {
      Threads.start("close", () -> AmqpConnection.close(open));
    }
  }
}
