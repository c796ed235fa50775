package dev.harrier.harness.fault.step;

import dev.harrier.harness.fault.EffectView;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.wire.Exchange;
import dev.harrier.harness.wire.ExchangeTap;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Sends messages that meet no fault, and records what the instances exchange for them. */
final class Tracer implements ExchangeTap.Listener, AutoCloseable {
  private static final int TRACED = 5;
  private static final int TRACED_IF_SLOW = 3;
  private static final Duration SLOW = Duration.ofSeconds(2);
  private static final int MOST_WARM_UPS = 10;
  private static final Duration BETWEEN_WARM_UPS = Duration.ofMillis(500);
  private static final int MOST_SEEN = 100_000;

  /**
   * Puts an ack ahead of each request that it does not wait for, so that the order is the true one.
   */
  private static final Duration DELAY = Duration.ofMillis(15);

  private static final Duration QUIET = Duration.ofMillis(100);
  private static final Duration SHORTEST_IDLE_WATCH = Duration.ofSeconds(1);
  private static final Duration LONGEST_IDLE_WATCH = Duration.ofSeconds(5);

  /**
   * @param tracedId one of the messages
   * @param time how long the slowest of them took
   * @param whole false if it had not come to an end when the trace did
   */
  record Result(HandlerTrace trace, int tracedId, Duration time, boolean whole) {}

  private final Injection injection;
  private final Activity activity;
  private final CaseMessages messages;

  /** Confined to the relay's thread. */
  private final List<HandlerTrace.Seen> log = new ArrayList<>();

  private boolean effectsShow = true;

  Tracer(CaseMessages messages) {
    this.injection = messages.injection();
    this.activity = messages.activity();
    this.messages = messages;
    injection.relay().tap().add(this);
  }

  @Override
  public void request(Exchange exchange) {
    if (log.size() < MOST_SEEN && activity.follows(exchange.instance())) {
      log.add(
          new HandlerTrace.Seen(
              exchange.instance(),
              exchange.connection(),
              exchange.signature(),
              exchange.ids(),
              activity.anyCompleted(activity.messagesOf(exchange))));
    }
  }

  /** Empty if a message was not settled. */
  Optional<Result> healthy() throws InterruptedException {

    if (!warmUp()) {
      return Optional.empty();
    }
    List<HandlerTrace.Window> windows = new ArrayList<>();
    Duration slowest = Duration.ZERO;
    long began = injection.now();
    delayRequests(DELAY);
    try {
      while (windows.size() < (slowest.compareTo(SLOW) > 0 ? TRACED_IF_SLOW : TRACED)) {
        List<Integer> id = messages.next(1);
        int from = logSize();
        long sent = injection.now();
        if (!sendAndAwait(1)) {
          return Optional.empty();
        }
        windows.add(new HandlerTrace.Window(id.get(0), activity.receiversOf(id), from, logSize()));
        slowest = Collections.max(List.of(slowest, since(sent).minus(QUIET)));
      }
    } finally {
      delayRequests(Duration.ZERO);
    }
    HandlerTrace trace = HandlerTrace.of(log(), windows, Set.of());
    if (!trace.steps().stream().allMatch(TracedStep::withId)) {
      Set<Exchange.Signature> idle = watchIdle(since(began));
      trace = HandlerTrace.of(log(), windows, idle);
    }
    return Optional.of(new Result(trace, windows.get(0).id(), slowest, true));
  }

  /**
   * Follows two failing messages through their retries, until no queue holds them.
   *
   * @param arrives how long they may take to come from an earlier service
   */
  Result failing(MessageKind kind, Duration arrives) throws InterruptedException {
    int from = logSize();
    long began = injection.now();
    List<Integer> ids;
    boolean whole;
    delayRequests(DELAY);
    try {
      ids = messages.send(kind, 2);
      Poll.until(() -> activity.allReceived(ids), arrives);
      injection.traffic().publisher().awaitAnswers(injection.aimWithin());
      whole = injection.brokers().awaitEmpty(injection.aimWithin());
      Poll.until(() -> activity.noWork(QUIET), SLOW);
    } finally {
      delayRequests(Duration.ZERO);
    }
    List<HandlerTrace.Window> windows =
        ids.stream().map(id -> new HandlerTrace.Window(id, Set.of(), from, from)).toList();
    return new Result(HandlerTrace.of(log(), windows, Set.of()), ids.get(0), since(began), whole);
  }

  /** The steps that came in both of two backlogs, for those messages that a fault would aim at. */
  Result backlog(int count) throws InterruptedException {
    long began = injection.now();
    List<List<TracedStep>> rounds = new ArrayList<>();
    int tracedId = messages.next(1).get(0);
    for (int round = 0; round < 2; round++) {
      int from = logSize();
      long effectsBefore = injection.effects().progress();
      List<Integer> ids = messages.sendBacklog(count);
      awaitEnd(ids, effectsBefore);
      List<HandlerTrace.Seen> seen = log();
      Set<String> receivers = activity.receiversOf(ids);
      rounds.add(
          HandlerTrace.of(
                  seen,
                  CaseRunner.middleOf(ids).stream()
                      .map(id -> new HandlerTrace.Window(id, receivers, from, seen.size()))
                      .toList(),
                  Set.of())
              .steps());
    }
    List<TracedStep> both =
        rounds.get(0).stream()
            .filter(step -> rounds.get(1).stream().anyMatch(step::sameAs))
            .toList();
    return new Result(new HandlerTrace(both, Set.of()), tracedId, since(began).dividedBy(2), true);
  }

  @Override
  public void close() {
    injection.relay().tap().remove(this);
  }

  /**
   * What a process does only for its first message, such as loading a script, is no step. A service
   * may also listen before it is connected, and refuse its first requests.
   */
  private boolean warmUp() throws InterruptedException {
    int count = 2 * messages.instances().size();
    for (int round = 1; ; round++) {
      List<Integer> ids = messages.next(count);
      boolean done = sendAndAwait(count);
      if (done || !activity.anyFailed(ids) || round == MOST_WARM_UPS) {
        return done;
      }
      TimedFault.sleep(BETWEEN_WARM_UPS);
    }
  }

  private boolean sendAndAwait(int count) throws InterruptedException {
    long effectsBefore = injection.effects().progress();
    return awaitEnd(messages.send(MessageKind.OK, count), effectsBefore);
  }

  /** Work may follow the ack, even in a poller, so the end is the effect. */
  private boolean awaitEnd(List<Integer> ids, long effectsBefore) throws InterruptedException {
    if (messages.await(ids, Duration.ZERO) != CaseMessages.End.COMPLETED
        || activity.anyFailed(ids)) {
      return false;
    }
    EffectView effects = injection.effects();
    BooleanSupplier shown =
        () ->
            effects
                .applied()
                .map(applied -> ids.stream().allMatch(applied::get))
                .orElseGet(() -> effects.progress() != effectsBefore);
    effectsShow = effectsShow && Poll.until(shown, effects.longestLag().plus(SLOW));
    long end = injection.now();
    Poll.until(() -> activity.noWork(QUIET) && since(end).compareTo(QUIET) >= 0, SLOW);
    return true;
  }

  /**
   * Whatever comes often enough to pass for a step also comes in an idle time of the same length.
   */
  private Set<Exchange.Signature> watchIdle(Duration traceTook) throws InterruptedException {
    int from = logSize();
    TimedFault.sleep(
        Collections.min(
            List.of(LONGEST_IDLE_WATCH, Collections.max(List.of(SHORTEST_IDLE_WATCH, traceTook)))));
    return log().stream()
        .skip(from)
        .filter(seen -> seen.ids().isEmpty())
        .map(HandlerTrace.Seen::signature)
        .collect(Collectors.toSet());
  }

  private void delayRequests(Duration delay) {
    messages.instances().forEach(each -> each.delayRequests(delay));
  }

  private List<HandlerTrace.Seen> log() {
    return injection.relay().call(() -> List.copyOf(log));
  }

  private int logSize() {
    return injection.relay().call(log::size);
  }

  private Duration since(long micros) {
    return Duration.ofNanos((injection.now() - micros) * 1000);
  }
}
