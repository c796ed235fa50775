package dev.harrier.consumer.internal.lifecycle;

import dev.harrier.consumer.internal.link.AmqpConnection;
import dev.harrier.consumer.internal.link.Connector;
import dev.harrier.consumer.internal.link.QueueProbe;
import dev.harrier.consumer.internal.link.QueueProbe.Answer;
import dev.harrier.consumer.internal.support.Threads;
import dev.harrier.consumer.internal.work.ConsumerChannel;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Notices that a partition has cut the consumer's node off from its queue. Such a node keeps the
 * connection open and answers heartbeats, so all that shows is that deliveries stop.
 *
 * <p>When they do, the node is probed, and ever more seldom while the queue is merely idle. It is
 * left only if it gives no answer while another node does: during an election, or on an overloaded
 * cluster, moving would gain nothing. Owned by the consumer's thread, which it never blocks.
 */
final class QuorumWatch {
  private static final Duration LONGEST_INTERVAL = Duration.ofSeconds(30);

  private final ConsumerConfig config;
  private final Connector connector;
  private @Nullable ConsumerChannel watched;
  private long received;
  private Duration interval = Duration.ZERO;
  private long quietSinceNanos;
  private @Nullable Thread check;

  /** The connection whose last probe has no answer, and that has had no delivery since. */
  private volatile @Nullable AmqpConnection doubted;

  private volatile @Nullable AmqpConnection refusesProbes;

  QuorumWatch(ConsumerConfig config, Connector connector) {
    this.config = config;
    this.connector = connector;
  }

  /** Called on each round. Returns whether there has been a delivery since the last. */
  boolean observe(ConsumerChannel channel) {
    long count = channel.received();
    long now = System.nanoTime();
    boolean delivered = count > (channel.equals(watched) ? received : 0);
    Duration first = channel.link().silenceLimit().multipliedBy(2).dividedBy(3);
    if (delivered || !channel.equals(watched)) {
      watched = channel;
      received = count;
      doubted = null;
      interval = first;
      quietSinceNanos = now;
    } else if (isChecking() || channel.unfinished() >= channel.prefetch()) {
      // A full consumer is owed no delivery, and a probe could take the message that waits for it.
      quietSinceNanos = now;
    } else if (now - quietSinceNanos >= (doubts(channel.link()) ? first : interval).toNanos()) {
      interval = Collections.min(List.of(interval.multipliedBy(2), LONGEST_INTERVAL));
      quietSinceNanos = now;
      checkNow(channel);
    }
    return delivered;
  }

  /** For another sign that something is wrong with a subscription. */
  void checkNow(ConsumerChannel channel) {
    long before = channel.received();
    start(channel.link(), () -> channel.received() == before);
  }

  /** The node has left a request about the queue unanswered. */
  void onTimeout(AmqpConnection link) {
    start(link, () -> true);
  }

  /** Whether the node has yet to show that it can serve the queue. */
  boolean doubts(AmqpConnection link) {
    return link.equals(doubted);
  }

  private boolean isChecking() {
    return check != null && check.isAlive();
  }

  /** An ordered consumer does not probe: a message that went back would lose its place. */
  private void start(AmqpConnection link, BooleanSupplier stillQuiet) {
    if (link.hasOtherNodes() && !config.ordered() && !link.equals(refusesProbes) && !isChecking()) {
      doubted = link;
      check = Threads.start("quorum", () -> leaveIfCutOff(link, stillQuiet));
    }
  }

  private void leaveIfCutOff(AmqpConnection link, BooleanSupplier stillQuiet) {
    QueueProbe own = QueueProbe.ask(link, config.queue());
    BooleanSupplier cutOff = () -> own.answer() == Answer.NONE && stillQuiet.getAsBoolean();
    connector.leave(
        link,
        "its node cannot reach queue " + config.queue(),
        cutOff,
        other -> QueueProbe.ask(other, config.queue()).answer() == Answer.SUBSCRIBED);
    if (own.answer() == Answer.REFUSED) {
      refusesProbes = link;
    }
    if (!cutOff.getAsBoolean()) {
      doubted = null;
    }
  }
}
