package dev.harrier.consumer.internal.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.harrier.consumer.QueueSpec;
import dev.harrier.consumer.RefusedException;
import dev.harrier.consumer.State;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.link.AmqpConnection;
import dev.harrier.consumer.internal.link.AmqpErrors;
import dev.harrier.consumer.internal.link.Connector;
import dev.harrier.consumer.internal.support.Backoff;
import dev.harrier.consumer.internal.support.Causes;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Threads;
import dev.harrier.consumer.internal.topology.Topology;
import dev.harrier.consumer.internal.work.ConsumerChannel;
import dev.harrier.consumer.internal.work.KeyOrder;
import dev.harrier.consumer.internal.work.WorkerPool;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a subscription in place. It checks local state first and then asks the broker, and repairs
 * the smallest thing that is broken. The connection is its {@link Connector}'s to repair.
 *
 * <p>The consumer's own thread drives it. The getters are safe from any thread.
 */
final class Watchdog implements Connector.User {
  private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);

  /** The broker may report no consumers once, during an election. */
  private static final int UNSEEN_LIMIT = 3;

  private final ConsumerConfig config;
  private final Connector connector;
  private final AuditedLifecycle status;
  private final Runnable wake;
  private final Backoff backoff = new Backoff();
  private Deadline nextRepair = Deadline.now();
  private @Nullable QueuePoller poller;
  private final Subscriber flow;
  private int unseen;
  private volatile @Nullable ConsumerChannel channel;
  private volatile @Nullable RuntimeException problem;
  private volatile long queueDepth = -1;
  private final RetryQueues retryQueues;
  private final QuorumWatch quorum;
  private volatile boolean declared;

  Watchdog(ConsumerConfig config, Connector connector, AuditedLifecycle status, Runnable wake) {
    this.config = config;
    this.connector = connector;
    this.status = status;
    this.wake = wake;
    flow =
        config.ordered() ? new OrderedSubscriber(config.prefetch().min()) : new FlowControl(config);
    retryQueues = new RetryQueues(config);
    quorum = new QuorumWatch(config, connector);
  }

  @Nullable ConsumerChannel channel() {
    return channel;
  }

  @Nullable RuntimeException problem() {
    return problem;
  }

  long queueDepth() {
    return queueDepth;
  }

  RetryQueues retryQueues() {
    return retryQueues;
  }

  @Override
  public void onConnected() {
    wake.run();
  }

  /** Only a consumer that works on the present connection may reject new settings. */
  @Override
  public void vet(AmqpConnection candidate) {
    if (status.get().state().isSubscribed() || connector.peek() == null) {
      requireQueue(candidate);
      Topology.requireReadable(candidate, config.queue());
    }
  }

  /** One round of checks and repairs, toward being online or degraded. */
  void check(State goal, WorkerPool<?> pool) {
    checkLocalState(pool);
    AmqpConnection link = channel == null ? connector.link() : channel.link();
    if (link == null) {
      problem = connector.failure();
      nextRepair = Deadline.now(); // The connector has a backoff of its own.
      return;
    }
    if (!nextRepair.passed()) {
      return;
    }
    try {
      ConsumerChannel present = subscribe(link, goal, pool);
      inspect(present);
    } catch (IOException | RuntimeException e) {
      RuntimeException failure = AmqpErrors.explain("consume from " + config.queue(), e);
      if (problem == null || !Objects.equals(problem.getMessage(), failure.getMessage())) {
        LOG.warn(
            "Consumer {} keeps trying: {}", config.identity().instance(), failure.getMessage());
      }
      problem = failure;
      if (Causes.include(e, TimeoutException.class)) {
        quorum.onTimeout(link);
      }
      nextRepair = Deadline.after(backoff.next());
    }
  }

  void drain(WorkerPool<?> pool, Deadline deadline) {
    Drain.run(channel, pool, FlowControl.inFlight(queueDepth), deadline);
    wakeStandby();
    forgetChannel();
    problem = null;
  }

  /** An ordered drain needs none of this, as it never cancels. */
  private void wakeStandby() {
    QueueSpec spec = config.spec();
    ConsumerChannel drained = channel;
    if (drained == null
        || spec == null
        || !spec.hasSingleActiveConsumer()
        || spec.isQuorum()
        || config.ordered()) {
      return;
    }
    try {
      Topology.wakeStandby(drained.link(), config.queue());
    } catch (UnavailableException | RefusedException e) {
      LOG.debug("The standby of {} starts at the next publish", config.queue(), e);
    }
  }

  /** Has the broker take back what is held, where the consumer's thread ends without a drain. */
  void abandon() {
    ConsumerChannel present = channel;
    if (present != null) {
      present.close();
    }
    forgetChannel();
  }

  private void checkLocalState(WorkerPool<?> pool) {
    ConsumerChannel present = channel;
    if (present == null) {
      return;
    }
    if (!present.isOpen()) {
      status.lost(present.lossReason());
      if (present.link().isOpen()) {
        flow.onTakenBack(present.longestHeld());
      } else {
        pool.progress().disrupted();
      }
      forgetChannel();
      Threads.start("close", present::close);
      pool.queue().dropDead();
      nextRepair = Deadline.after(backoff.next());
    } else if (present.link().isSuperseded()) {
      status.incident("moving to the connection with the new settings");
      drain(pool, Deadline.after(config.drainDeadline()));
      retryQueues.invalidate();
    } else if (present.isRetiring()) {
      if (present.wasCancelledByBroker() && status.get().state().isSubscribed()) {
        status.lost("the broker cancelled the subscription");
        flow.onTakenBack(present.longestHeld());
      }
      pool.queue().suspects().skipWaiting();
      KeyOrder order = pool.queue().order();
      if (order != null
          && present.wasCancelledByBroker()
          && present.unfinished() <= order.heldBack()) {
        // After a consumer timeout these are back in the queue, so their retries are not awaited.
        pool.queue().skipWaiting();
      }
      if (present.unfinished() == 0) {
        Drain.close(present);
        forgetChannel();
      }
    }
  }

  private ConsumerChannel subscribe(AmqpConnection link, State goal, WorkerPool<?> pool)
      throws IOException {
    ConsumerChannel present = channel;
    if (present == null || present.wasCancelledByBroker()) {
      requireQueue(link);
    }
    retryQueues.declare(link);
    if (present == null) {
      pool.queue().suspects().expect(queueDepth > 0);
      present = new ConsumerChannel(config.queue(), link, pool.queue()::accept, wake);
      channel = present;
      poller = new QueuePoller(config.queue(), link);
      unseen = 0;
    } else if (present.wasCancelledByBroker()) {
      // If the queue was deleted, what the channel holds may be the only copies left.
      throw new UnavailableException("finishing what it holds before it subscribes again");
    }
    boolean inPlace =
        !present.isRetiring()
            && flow.adjust(present, pool, goal, queueDepth, retryQueues.refusal().isEmpty());
    problem = null;
    if (inPlace) {
      status.subscribed(goal);
    }
    return present;
  }

  private void requireQueue(AmqpConnection link) {
    QueueSpec spec = config.spec();
    // During a partition a broker may hold up a binding, even one that exists, on either side.
    boolean inPlace =
        declared && link.isFailover() && Topology.look(link, config.queue()).isPresent();
    if (spec != null && !inPlace) {
      Topology.declareWithDeadLetters(link, spec);
      declared = true;
    }
    queueDepth =
        Topology.look(link, config.queue())
            .orElseThrow(
                () ->
                    new UnavailableException(
                        "queue " + config.queue() + " does not exist, or its node is down"))
            .getMessageCount();
  }

  private void inspect(ConsumerChannel present) throws IOException {
    QueuePoller asking = requireNonNull(poller);
    QueuePoller.Counts counts = asking.poll();
    if (asking.isOverdue()) {
      // The broker is slow but still connected, and a reconnect would only add to its load.
      problem =
          new UnavailableException("the broker is slow to answer for queue " + config.queue());
    }
    if (quorum.observe(present)) {
      unseen = 0; // A delivery proves the subscription, whatever the broker lists.
    }
    if (counts == null) {
      return;
    }
    queueDepth = counts.depth();
    flow.onCounts(present, counts);
    unseen = counts.consumers() == 0 && present.prefetch() > 0 ? unseen + 1 : 0;
    if (unseen == 0) {
      backoff.reset();
    } else if (unseen == UNSEEN_LIMIT - 1) {
      quorum.checkNow(present); // A node that cannot reach the queue also reports no consumers.
    } else if (unseen >= UNSEEN_LIMIT && quorum.doubts(present.link())) {
      // A cancel would hang, and cost a subscription that works again once there is a leader.
      unseen = 0;
    } else if (unseen >= UNSEEN_LIMIT) {
      status.lost("the broker does not list the subscription");
      flow.onUnlisted(present);
      unseen = 0;
    }
  }

  private void forgetChannel() {
    channel = null;
    if (poller != null) {
      poller.close();
      poller = null;
    }
  }
}
