package dev.harrier.harness.fault.step;

import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.load.PublishRequest;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.ToxicProxy;
import dev.harrier.harness.wire.Network;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Sends the messages of a trace or a case, and waits until the instances have done with them. */
record CaseMessages(Injection injection, Activity activity, ReadyInstances ready, Handler handler) {
  /** How long an earlier service gets to pass a backlog on. */
  private static final Duration PASSED_ON = Duration.ofSeconds(3);

  /** A message that has not completed by then may have left the queue in another way. */
  private static final Duration COUNT_QUEUES_EVERY = Duration.ofSeconds(1);

  /** How a wait for messages ended. */
  enum End {
    COMPLETED,
    /** The broker dropped or dead-lettered one, as at a delivery limit. */
    LEFT_THE_QUEUE,
    TIMED_OUT
  }

  /** Those of the handler's service. */
  List<Instance> instances() {
    return injection.instances().of(handler.service());
  }

  /** The ids that the next messages will have. */
  List<Integer> next(int count) {
    int first = injection.traffic().publisher().sent();
    return IntStream.range(first, first + count).boxed().toList();
  }

  List<Integer> send(MessageKind kind, int count) throws InterruptedException {
    List<Integer> ids = next(count);
    var request =
        new PublishRequest(
            kind,
            injection.traffic().generator().sizeBytes(),
            0,
            1,
            OptionalLong.empty(),
            OptionalInt.of(handler.input()));
    // The reply to a request waits for the very step that a fault may hold.
    Duration answered =
        handler.subject().http().isPresent() ? Duration.ZERO : injection.aimWithin();
    injection.traffic().publisher().publishAll(count, request, answered);
    return ids;
  }

  /**
   * No instance gets any of them until all are in the queue, so that each gets a full prefetch.
   * Requests are only sent at once.
   */
  List<Integer> sendBacklog(int count) throws InterruptedException {
    if (handler.service().servesHttp()) {
      return send(MessageKind.OK, count);
    }
    List<Network> networks = instances().stream().map(each -> each.broker().network()).toList();
    networks.forEach(network -> network.stall(ToxicProxy.Direction.DOWN));
    try {
      List<Integer> ids = send(MessageKind.OK, count);
      Poll.until(() -> handler.takesLoad() || queued() >= count, PASSED_ON);
      return ids;
    } finally {
      networks.forEach(Network::resume);
    }
  }

  private long queued() {
    return injection.brokers().topology().workQueues().stream()
        .filter(queue -> handler.service().workQueues().contains(queue.name()))
        .mapToLong(QueueState::total)
        .sum();
  }

  /** False where the effects cannot be read during the run. */
  boolean anyLacksEffect(List<Integer> ids) {
    return injection
        .effects()
        .applied()
        .filter(applied -> !ids.stream().allMatch(applied::get))
        .isPresent();
  }

  /**
   * Also waits until the broker has seen each killed process go, and then for a time with no work.
   */
  End await(List<Integer> ids, Duration quiet) throws InterruptedException {
    long began = injection.now();
    long deadline = began + injection.terms().patience().toNanos() / 1000;
    long countsCurrent =
        injection.now() + injection.brokers().sandbox().countLag().toNanos() / 1000;
    BooleanSupplier completed =
        () -> {
          ready.tend();
          return activity.completed(ids)
              && injection.instances().all().stream().noneMatch(each -> each.broker().lingers());
        };
    while (!Poll.until(completed, COUNT_QUEUES_EVERY, Activity.POLL_INTERVAL)) {
      if (injection.now() > deadline) {
        return End.TIMED_OUT;
      }
      if (injection.now() > countsCurrent
          && !mayStillCome(ids, began)
          && injection.brokers().topology().isIdle()
          && !activity.completed(ids)) {
        return End.LEFT_THE_QUEUE;
      }
    }
    Poll.until(() -> activity.noWork(quiet), quiet.multipliedBy(4), Activity.POLL_INTERVAL);
    return End.COMPLETED;
  }

  /**
   * A message may be in no queue because a service is still answering it, or has it in an outbox.
   */
  private boolean mayStillCome(List<Integer> ids, long sinceMicros) {
    if (handler.subject().http().isPresent() && injection.traffic().publisher().awaitsAnswers()) {
      return true;
    }
    boolean tookAnotherWay =
        !handler.queue().isEmpty()
            && injection
                .effects()
                .applied()
                .filter(applied -> ids.stream().allMatch(applied::get))
                .isPresent();
    return !handler.takesLoad()
        && !activity.allReceived(ids)
        && !tookAnotherWay
        && injection.now() - sinceMicros < injection.effects().longestLag().toNanos() / 1000;
  }
}
