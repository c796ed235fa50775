package dev.harrier.consumer.internal.link;

import dev.harrier.consumer.RefusedException;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.settings.Endpoint;
import dev.harrier.consumer.internal.settings.Node;
import dev.harrier.consumer.internal.support.Backoff;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Signal;
import dev.harrier.consumer.internal.support.ThisProcess;
import dev.harrier.consumer.internal.support.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one connection open from its first use on. Thread-safe.
 *
 * <p>Its own thread dials. New settings get their connection before the old one is given up, so bad
 * ones change nothing, and the last that worked remain the fallback.
 */
public final class Connector implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Connector.class);
  private static final Duration TICK = Duration.ofMillis(50);

  /** A connection lost sooner than this does not reset the backoff. */
  private static final Duration STABLE = Duration.ofSeconds(5);

  private final String name;
  private final Supplier<Endpoint> settings;
  private final BiFunction<Endpoint, Node, AmqpConnection> dialer;
  private final Signal signal = new Signal();
  private final AtomicBoolean started = new AtomicBoolean();
  private final List<AmqpConnection> links = new CopyOnWriteArrayList<>();
  private final List<User> users = new CopyOnWriteArrayList<>();
  private volatile @Nullable AmqpConnection current;
  private volatile @Nullable RuntimeException failure;
  private volatile @Nullable Endpoint lastGood;
  private volatile boolean closed;
  private final AtomicReference<@Nullable Move> move = new AtomicReference<>();
  private volatile @Nullable Connector leader;
  private volatile @Nullable Connector follower;

  /** A connection to another node that is ready to take over from the present one. */
  private record Move(AmqpConnection from, AmqpConnection to, String reason) {}

  // Owned by the dialling thread.
  private final Backoff backoff = new Backoff();
  private Deadline nextAttempt = Deadline.now();
  private Deadline stableAt = Deadline.now();

  private int nextNode = ThreadLocalRandom.current().nextInt(1 << 16);
  private final Set<String> reported = new HashSet<>();

  /** Someone who depends on the connection. Called on the dialling thread. */
  public interface User {
    /** There is a new connection. Must not block. */
    void onConnected();

    /** Throws if a connection with new settings would not serve. */
    default void vet(AmqpConnection candidate) {}
  }

  public Connector(String name, Supplier<Endpoint> settings) {
    this(
        name,
        settings,
        (endpoint, node) -> new Dialer(endpoint, node).dial(name + "@" + ThisProcess.uniqueName()));
  }

  Connector(
      String name, Supplier<Endpoint> settings, BiFunction<Endpoint, Node, AmqpConnection> dialer) {
    this.dialer = dialer;
    this.name = name;
    this.settings = settings;
  }

  /** The open connection, if there is one. Never blocks. */
  public @Nullable AmqpConnection link() {
    if (!started.get() && started.compareAndSet(false, true)) {
      Threads.start(name, this::run);
    }
    return peek();
  }

  /** As {@link #link}, but does not count as a use. */
  public @Nullable AmqpConnection peek() {
    AmqpConnection link = current;
    return link != null && link.isOpen() ? link : null;
  }

  /** Waits for a connection, and throws at once if the broker refuses one. */
  public AmqpConnection await(Duration timeout) {
    Deadline.after(timeout)
        .await(() -> link() != null || closed || failure instanceof RefusedException);
    AmqpConnection link = link();
    if (link == null) {
      throw failure();
    }
    return link;
  }

  /** Why there is no connection. */
  public RuntimeException failure() {
    RuntimeException last = failure;
    if (last instanceof RefusedException) {
      return new RefusedException(String.valueOf(last.getMessage()), last);
    }
    String reason = last == null ? "not connected yet" : String.valueOf(last.getMessage());
    return new UnavailableException(closed ? "the broker was closed" : reason, last);
  }

  /** The settings of the latest connection, if there has been one. */
  public Optional<Endpoint> accepted() {
    return Optional.ofNullable(lastGood);
  }

  public void add(User user) {
    users.add(user);
  }

  public void remove(User user) {
    users.remove(user);
  }

  /**
   * Makes this connector try the other's node first, and leave a node with it. Only a consumer can
   * tell that its node is cut off, and publishes must not stay behind there.
   */
  public void follow(Connector other) {
    leader = other;
    other.follower = this;
  }

  /**
   * Gives a connection up for one to the first other node that serves, for as long as that is still
   * needed. If none does, nothing changes. Dials on the caller's thread.
   */
  public void leave(
      AmqpConnection link,
      String reason,
      BooleanSupplier needed,
      Predicate<AmqpConnection> serves) {
    BooleanSupplier wanted = () -> !closed && link.equals(peek()) && needed.getAsBoolean();
    List<Node> others = new ArrayList<>(link.endpoint().nodes());
    others.removeIf(link.node()::equals);
    Collections.shuffle(others);
    for (int i = 0; i < others.size() && wanted.getAsBoolean(); i++) {
      try {
        AmqpConnection candidate = dialer.apply(link.endpoint(), others.get(i));
        links.add(candidate);
        if (!closed
            && serves.test(candidate)
            && wanted.getAsBoolean()
            && move.compareAndSet(null, new Move(link, candidate, reason))) {
          signal.raise();
          return;
        }
        candidate.shutDown();
      } catch (RefusedException | UnavailableException e) {
        LOG.debug("{} cannot move to {}", name, others.get(i), e);
      }
    }
  }

  /** Checks for silence. Called by one timer thread, and never blocks. */
  public void watch() {
    long now = System.nanoTime();
    links.forEach(link -> link.watch(now));
  }

  private void run() {
    while (!closed) {
      Optional.ofNullable(move.getAndSet(null)).ifPresent(this::carryOut);
      AmqpConnection link = current;
      if (link != null && !link.isOpen()) {
        noteLoss(link);
        link = null;
      }
      Endpoint wanted = settings.get();
      if ((link == null || !link.endpoint().equals(wanted)) && nextAttempt.passed()) {
        Endpoint fallback = wanted.equals(lastGood) ? null : lastGood;
        boolean connected = dial(wanted, fallback != null);
        if (!connected && link == null && fallback != null && !dial(fallback, false)) {
          dial(wanted, false); // Settings that serve only some users are better than none.
        }
        nextAttempt = connected ? Deadline.now() : Deadline.after(backoff.next());
      }
      closeFinished();
      signal.await(TICK);
    }
    links.forEach(AmqpConnection::shutDown);
  }

  /** The old connection is severed first: a drain would wait for a node that cannot answer. */
  private void carryOut(Move asked) {
    if (!asked.from().equals(current)) {
      asked.to().shutDown();
      return;
    }
    Node left = asked.from().node();
    LOG.warn("{} leaves {}: {}", name, left, asked.reason());
    asked.from().sever(asked.reason());
    asked.to().markAsFailover();
    nextNode = asked.to().endpoint().nodes().indexOf(asked.to().node()) + 1;
    adopt(asked.to());
    Optional.ofNullable(follower)
        .map(Connector::peek)
        .filter(its -> its.node().equals(left))
        .ifPresent(its -> its.sever(asked.reason()));
  }

  private void noteLoss(AmqpConnection link) {
    String reason = "lost the connection to " + link.node() + ": " + link.lossReason();
    LOG.warn("{} {}", name, reason);
    failure = new UnavailableException(reason);
    current = null;
    if (stableAt.passed()) {
      backoff.reset();
    }
    nextAttempt = Deadline.after(backoff.next());
  }

  /** Tries each node once, starting at the leader's, or else after the one last used. */
  private boolean dial(Endpoint endpoint, boolean vet) {
    List<Node> nodes = endpoint.nodes();
    Optional.ofNullable(leader)
        .map(Connector::peek)
        .map(its -> nodes.indexOf(its.node()))
        .filter(index -> index >= 0)
        .ifPresent(index -> nextNode = index);
    for (int i = 0; i < nodes.size() && !closed; i++) {
      Node node = nodes.get(Math.floorMod(nextNode++, nodes.size()));
      try {
        AmqpConnection link = dialer.apply(endpoint, node);
        links.add(link);
        if (vet) {
          vet(link);
        }
        adopt(link);
        return true;
      } catch (RefusedException | UnavailableException e) {
        failure = e;
        if (reported.size() < 100 && reported.add(String.valueOf(e.getMessage()))) {
          LOG.warn("{} {}; it keeps trying", name, e.getMessage());
        }
      }
    }
    return false;
  }

  private void vet(AmqpConnection candidate) {
    try {
      users.forEach(user -> user.vet(candidate));
    } catch (RefusedException | UnavailableException e) {
      candidate.shutDown();
      throw new RefusedException("will not move to " + candidate.node() + ": " + e.getMessage(), e);
    }
  }

  private void adopt(AmqpConnection link) {
    AmqpConnection old = current;
    current = link;
    failure = null;
    if (old != null) {
      old.supersede();
    }
    if (link.endpoint().equals(settings.get())) {
      reported.clear();
    }
    lastGood = link.endpoint();
    stableAt = Deadline.after(STABLE);
    link.onLoss(signal::raise);
    LOG.info("{} connected to {}", name, link.node());
    users.forEach(User::onConnected);
  }

  private void closeFinished() {
    for (AmqpConnection link : List.copyOf(links)) {
      if (!link.isOpen()) {
        link.sever("closed");
        links.remove(link);
      } else if (link.isSuperseded() && link.isUnused()) {
        link.shutDown();
      }
    }
  }

  @Override
  public void close() {
    closed = true;
    links.forEach(AmqpConnection::shutDown);
    signal.raise();
  }
}
