package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.wire.Caught;
import dev.harrier.harness.wire.Link;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One strike of a fault: how it reports what it did, and who has yet to recover from it. */
public final class Attempt {
  private record Awaited(Instance instance, long markMicros, long sinceMicros) {}

  private final int number;
  private final Stage stage;
  private final Duration aimWithin;
  private final List<Awaited> awaited = new ArrayList<>();

  Attempt(int number, Stage stage, Duration aimWithin) {
    this.number = number;
    this.stage = stage;
    this.aimWithin = aimWithin;
  }

  int number() {
    return number;
  }

  Stage stage() {
    return stage;
  }

  /** How long to wait for the frame that the fault aims at. */
  Duration aimWithin() {
    return aimWithin;
  }

  long now() {
    return stage.recorder().nowMicros();
  }

  void record(Event event) {
    stage.recorder().event(event);
  }

  /** The fault has landed, and the clock runs on the messages that the target held. */
  void landed(Caught caught) {
    record(new Event.FaultLanded(number, caught.atMicros()));
    record(new Event.Held(number, caught.held(), caught.atMicros()));
  }

  /** The instance must now complete a newly delivered message; its clock started at that moment. */
  void expectResume(Instance instance, long sinceMicros) {
    record(new Event.Interrupted(number, instance.name(), sinceMicros));
    awaited.add(new Awaited(instance, now(), sinceMicros));
  }

  void expectAllToResume(long sinceMicros) {
    stage.instances().all().stream()
        .filter(Instance::running)
        .forEach(instance -> expectResume(instance, sinceMicros));
  }

  /** Starts another process in place of one that has gone, and waits until it subscribes. */
  void replace(Instance instance, long sinceMicros) throws InterruptedException {
    instance.awaitGone();
    expectResume(instance, sinceMicros);
    instance.start();
    instance.awaitSubscribed().ifPresent(why -> record(new Event.Doubt(Event.Scope.COVERAGE, why)));
  }

  /** A standby gets no work. It has resumed once it is back and the queue is being served. */
  private boolean resumed(Awaited each) {
    Link link = each.instance().broker();
    return link.completedSince(each.markMicros())
        || (stage.oneActive()
            && stage.instances().completedSince(each.markMicros())
            && link.standsBySince(each.markMicros()));
  }

  /** Waits until each interrupted instance has resumed or has had its time. */
  void awaitRecovery() throws InterruptedException {
    for (Awaited each : awaited) {
      Poll.until(
          () -> resumed(each), stage.patience().minusNanos((now() - each.sinceMicros()) * 1000));
    }
  }
}
