package dev.harrier.consumer.internal.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.harrier.consumer.QueueSpec;
import dev.harrier.consumer.State;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.link.Connector;
import dev.harrier.consumer.internal.link.Failures;
import dev.harrier.consumer.internal.link.Link;
import dev.harrier.consumer.internal.support.Backoff;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Threads;
import dev.harrier.consumer.internal.topology.SideQueues;
import dev.harrier.consumer.internal.topology.Topology;
import dev.harrier.consumer.internal.work.Crew;
import dev.harrier.consumer.internal.work.Session;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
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

  private final Plan plan;
  private final Connector connector;
  private final Status status;
  private final Runnable wake;
  private final Backoff backoff = new Backoff();
  private Deadline nextRepair = Deadline.now();
  private @Nullable Inspector inspector;
  private int prefetch;
  private int unseen;
  private volatile @Nullable Session session;
  private volatile @Nullable RuntimeException problem;
  private volatile long queueDepth = -1;
  private volatile boolean sideQueuesDeclared;

  Watchdog(Plan plan, Connector connector, Status status, Runnable wake) {
    this.plan = plan;
    this.connector = connector;
    this.status = status;
    this.wake = wake;
    prefetch = plan.prefetch().min();
  }

  @Nullable Session session() {
    return session;
  }

  @Nullable RuntimeException problem() {
    return problem;
  }

  long queueDepth() {
    return queueDepth;
  }

  void redeclareSideQueues() {
    sideQueuesDeclared = false;
  }

  @Override
  public void onConnected() {
    wake.run();
  }

  /** A consumer that cannot work on the present connection either has no say. */
  @Override
  public void vet(Link candidate) {
    if (status.get().state().isSubscribed() || connector.peek() == null) {
      requireQueue(candidate);
      Topology.requireReadable(candidate, plan.queue());
    }
  }

  /** One round of checks and repairs, toward being online or degraded. */
  void check(State goal, Crew<?> crew) {
    checkLocalState(crew);
    Link link = session == null ? connector.link() : session.link();
    if (link == null) {
      problem = connector.failure();
      nextRepair = Deadline.now(); // The connector has a backoff of its own.
      return;
    }
    if (!nextRepair.passed()) {
      return;
    }
    try {
      Session present = subscribe(link, goal, crew);
      inspect(present);
    } catch (IOException | RuntimeException e) {
      RuntimeException failure = Failures.explain("consume from " + plan.queue(), e);
      if (problem == null || !Objects.equals(problem.getMessage(), failure.getMessage())) {
        LOG.warn("Consumer {} keeps trying: {}", plan.identity().instance(), failure.getMessage());
      }
      problem = failure;
      nextRepair = Deadline.after(backoff.next());
    }
  }

  void drain(Crew<?> crew, Deadline deadline) {
    Drain.run(session, crew, inFlight(), deadline);
    forgetSession();
    problem = null;
  }

  /** Has the broker take back what is held, where the consumer's thread ends without a drain. */
  void abandon() {
    Session present = session;
    if (present != null) {
      present.close();
    }
    forgetSession();
  }

  private void checkLocalState(Crew<?> crew) {
    Session present = session;
    if (present == null) {
      return;
    }
    if (!present.isOpen()) {
      status.lost(present.lossReason());
      forgetSession();
      Threads.start("close", present::close);
      crew.dropDead();
      nextRepair = Deadline.after(backoff.next());
    } else if (present.link().isSuperseded()) {
      status.incident("moving to the connection with the new settings");
      drain(crew, Deadline.after(plan.drainDeadline()));
      sideQueuesDeclared = false;
    } else if (present.prefetch() == 0) {
      status.lost("the broker cancelled the subscription");
    }
  }

  private Session subscribe(Link link, State goal, Crew<?> crew) throws IOException {
    Session present = session;
    if (present == null || present.prefetch() == 0) {
      requireQueue(link);
      declareSideQueues(link);
      if (present != null && present.unfinished() > 0) {
        // A queue that is being deleted passes that check and then refuses the consume, which
        // closes the channel. What the channel holds may be the only copies left.
        throw new UnavailableException("finishing what it holds before it subscribes again");
      }
    }
    if (present == null) {
      present = new Session(plan.queue(), link, crew::accept, wake);
      session = present;
      inspector = new Inspector(plan.queue(), link);
    }
    if (plan.prefetch().byPace() && crew.progress().knowsPace() && !present.holdsCarryOver()) {
      prefetch =
          PrefetchRule.byPace(
              plan.prefetch(), prefetch, queueDepth, crew.nanosEach(), crew.progress().meanBytes());
    }
    int wanted = goal == State.DEGRADED ? 1 : prefetch;
    if (present.prefetch() != wanted) {
      present.quiesce(inFlight());
      present.subscribe(wanted);
      unseen = 0;
    }
    status.subscribed(goal);
    declareSideQueues(link);
    problem = null;
    return present;
  }

  private void requireQueue(Link link) {
    QueueSpec spec = plan.spec();
    if (spec != null) {
      Topology.declareWithDeadLetters(link, spec);
    }
    queueDepth =
        Topology.look(link, plan.queue())
            .orElseThrow(
                () ->
                    new UnavailableException(
                        "queue " + plan.queue() + " does not exist, or its node is down"))
            .getMessageCount();
  }

  private void declareSideQueues(Link link) {
    if (!sideQueuesDeclared) {
      SideQueues.of(plan.queue(), plan.retry())
          .forEach(queue -> Topology.declareIfMissing(link, queue));
      sideQueuesDeclared = true;
    }
  }

  private void inspect(Session present) throws IOException {
    Inspector asking = requireNonNull(inspector);
    Inspector.Counts counts = asking.poll();
    if (asking.isOverdue()) {
      // Slow is not dead: a reconnect would only add to the broker's load.
      problem = new UnavailableException("the broker is slow to answer for queue " + plan.queue());
    }
    if (counts == null) {
      return;
    }
    queueDepth = counts.depth();
    if (!plan.prefetch().byPace() && !present.holdsCarryOver()) {
      prefetch =
          PrefetchRule.byDepth(plan.prefetch(), prefetch, counts.depth(), counts.consumers());
    }
    unseen = counts.consumers() == 0 ? unseen + 1 : 0;
    if (unseen == 0) {
      backoff.reset();
    } else if (unseen >= UNSEEN_LIMIT) {
      status.lost("the broker does not list the subscription");
      present.cancel();
    }
  }

  /** With a backlog the prefetch fills, which ends the wait early. Without one it never does. */
  private Duration inFlight() {
    return Duration.ofMillis(queueDepth == 0 ? 100 : 500);
  }

  private void forgetSession() {
    session = null;
    if (inspector != null) {
      inspector.close();
      inspector = null;
    }
  }
}
