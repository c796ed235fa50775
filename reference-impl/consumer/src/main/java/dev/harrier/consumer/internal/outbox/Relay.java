package dev.harrier.consumer.internal.outbox;

import dev.harrier.consumer.Confirms;
import dev.harrier.consumer.OutboxStats;
import dev.harrier.consumer.Receipt;
import dev.harrier.consumer.internal.publish.Publishers;
import dev.harrier.consumer.internal.support.Backoff;
import dev.harrier.consumer.internal.support.Causes;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Secrets;
import dev.harrier.consumer.internal.support.Signal;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a {@link Round} whenever rows are due. One thread runs it, and any may ask how it is. */
final class Relay implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(Relay.class);
  private static final Duration SURVEY_EVERY = Duration.ofSeconds(1);
  private static final Duration BROKER_POLL = Duration.ofMillis(50);

  /** Surveys of a large table are spaced out, to take at most one part in this of the time. */
  private static final int SURVEY_SHARE = 20;

  private final OutboxConfig config;
  private final Database database;
  private final Publishers publishers;
  private final Confirms confirms;
  private final PollSchedule schedule;
  private final Signal signal = new Signal();
  private final AtomicLong published = new AtomicLong();
  private final AtomicLong failures = new AtomicLong();
  private volatile Backlog backlog = Backlog.EMPTY;
  private volatile @Nullable String databaseProblem = "it has not reached the database yet";
  private volatile @Nullable Deadline stepOverdue;
  private volatile @Nullable Deadline drainBy;

  // Owned by the relay's thread.
  private final Backoff backoff = new Backoff();
  private Deadline nextSurvey = Deadline.now();

  Relay(OutboxConfig config, Database database, Publishers publishers) {
    this.config = config;
    this.database = database;
    this.publishers = publishers;
    // A round bounds what is in flight, so the window never has to.
    confirms = Confirms.async(1_000_000).withDeadline(config.timeout());
    schedule = new PollSchedule(config.pollEvery(), System::nanoTime);
  }

  /** Says that a message has been sent, and may be committed at any moment. */
  void expect(String messageId) {
    if (schedule.expect(messageId)) {
      signal.raise();
    }
  }

  /** Ends {@link #run} once what is committed now is published, or at the deadline. */
  void drain(Deadline deadline) {
    drainBy = deadline;
    signal.raise();
  }

  @Override
  public void run() {
    Deadline deadline = drainBy;
    while (deadline == null) {
      Duration pause = step();
      if (drainBy == null) {
        signal.await(pause);
      }
      deadline = drainBy;
    }
    try {
      publishCommitted(deadline);
    } catch (SQLException | RuntimeException e) {
      LOG.warn("Outbox {} leaves its messages to the next relay: {}", config.name(), describe(e));
    }
  }

  /** Does what is due, and returns how long to wait. */
  private Duration step() {
    stepOverdue = Deadline.after(config.timeout().multipliedBy(2).plus(Round.LONGEST_START));
    try {
      if (databaseProblem != null) {
        database.createTablesIfMissing();
      }
      if (nextSurvey.passed()) {
        survey();
      }
      Duration pause = publishDue();
      databaseProblem = null;
      backoff.reset();
      return pause;
    } catch (SQLException | RuntimeException | Error e) {
      String problem = describe(e);
      if (!problem.equals(databaseProblem)) {
        LOG.warn("Outbox {} keeps trying: {}", config.name(), problem, Secrets.ifHarmless(e));
      }
      databaseProblem = problem;
      return backoff.next();
    } finally {
      stepOverdue = null;
    }
  }

  private Duration publishDue() throws SQLException {
    if (publishers.obstacle().isPresent()) {
      return BROKER_POLL;
    }
    boolean worked = database.read(OutboxTable::firstDue).isPresent() && runRound();
    return worked ? Duration.ZERO : schedule.pause();
  }

  /** Later rows are left to others, or a busy table would keep every drain to its deadline. */
  private void publishCommitted(Deadline deadline) throws SQLException {
    long last = database.read(OutboxTable::lastId);
    while (!deadline.passed()
        && database.read(OutboxTable::firstDue).filter(id -> id <= last).isPresent()) {
      if (publishers.obstacle().isPresent() || !runRound()) {
        signal.await(BROKER_POLL);
      }
    }
  }

  private boolean runRound() throws SQLException {
    return database.write(new Round(this::publish)::run);
  }

  private CompletableFuture<Receipt> publish(Row row) {
    schedule.seen(row.messageId());
    CompletableFuture<Receipt> receipt;
    try {
      receipt = publishers.attempt(row.destination(), row.message(), confirms, row.failures() > 0);
    } catch (IOException | RuntimeException e) {
      String reason = "its row cannot be read: " + e.getClass().getName();
      receipt =
          CompletableFuture.completedFuture(
              new Receipt(row.messageId(), Receipt.Status.REFUSED, reason));
    }
    return receipt.thenApply(
        ended -> {
          (ended.isConfirmed() ? published : failures).incrementAndGet();
          return ended;
        });
  }

  /** Measures the backlog, and frees the keys that no longer have a failing message. */
  private void survey() throws SQLException {
    long started = System.nanoTime();
    try {
      Backlog found = database.read(OutboxTable::backlog);
      if (found.failure().isPresent() && backlog.failure().isEmpty()) {
        LOG.warn("Outbox {} keeps trying message {}", config.name(), found.failure().get());
      }
      backlog = found;
      if (found.held() > 0) {
        database.write(Relay::release);
      }
    } finally {
      long spacing = (System.nanoTime() - started) * SURVEY_SHARE;
      nextSurvey = Deadline.after(Duration.ofNanos(Math.max(SURVEY_EVERY.toNanos(), spacing)));
    }
  }

  static boolean release(OutboxTable table) throws SQLException {
    boolean locked = table.tryLock();
    if (locked) {
      table.release();
    }
    return locked;
  }

  OutboxStats stats() {
    Backlog now = backlog;
    return new OutboxStats(
        published.get(), failures.get(), now.pending(), now.failing(), now.held(), now.oldest());
  }

  /** What keeps it from publishing anything. */
  Optional<String> outage() {
    Deadline overdue = stepOverdue;
    if (overdue != null && overdue.passed()) {
      return Optional.of("the database does not answer, or its pool is exhausted");
    }
    return Optional.ofNullable(databaseProblem).or(publishers::obstacle);
  }

  /** What keeps it from publishing some messages. */
  Optional<String> failure() {
    Backlog now = backlog;
    return now.failure()
        .map(one -> now.failing() + " failing and " + now.held() + " held; message " + one);
  }

  private static String describe(Throwable failure) {
    return Secrets.hide("the database failed: " + Causes.root(failure));
  }
}
