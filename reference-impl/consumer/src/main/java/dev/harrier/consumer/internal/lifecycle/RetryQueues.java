package dev.harrier.consumer.internal.lifecycle;

import dev.harrier.consumer.QueueSpec;
import dev.harrier.consumer.RefusedException;
import dev.harrier.consumer.internal.link.AmqpConnection;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.topology.SideQueues;
import dev.harrier.consumer.internal.topology.Topology;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a consumer's delay and parking queues declared, and knows whether its user may use them. A
 * user who may not can still consume. Only the consumer's thread calls {@link #declare}.
 */
final class RetryQueues {
  private static final Logger LOG = LoggerFactory.getLogger(RetryQueues.class);

  /** Each refusal is a line in the broker's log, so it is asked seldom. */
  private static final Duration ASK_AGAIN = Duration.ofSeconds(30);

  private final ConsumerConfig config;
  private volatile boolean declared;
  private volatile @Nullable String refusal;
  private Deadline askAgain = Deadline.now();

  RetryQueues(ConsumerConfig config) {
    this.config = config;
  }

  /** Makes the next {@link #declare} ask the broker again. */
  void invalidate() {
    declared = false;
  }

  /** Why failed messages cannot be retried or parked, if they cannot. */
  Optional<String> refusal() {
    return Optional.ofNullable(refusal);
  }

  void declare(AmqpConnection link) {
    if (refusal == null ? declared : !askAgain.passed()) {
      return;
    }
    try {
      // An ordered consumer retries in place, so it has no delay queues.
      List<QueueSpec> needed =
          config.ordered()
              ? List.of(SideQueues.parking(config.queue()))
              : SideQueues.of(config.queue(), config.retry());
      needed.forEach(queue -> Topology.declareIfMissing(link, queue));
      Topology.requireWritable(link, config.queue());
      declared = true;
      refusal = null;
    } catch (RefusedException e) {
      String reason =
          "it cannot retry or park, so a message that fails stays unacknowledged: "
              + e.getMessage();
      if (refusal == null) {
        LOG.warn("Consumer {} consumes, but {}", config.identity().instance(), reason);
      }
      refusal = reason;
      askAgain = Deadline.after(ASK_AGAIN);
    }
  }
}
