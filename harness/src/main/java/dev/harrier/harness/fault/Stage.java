package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instances;
import dev.harrier.harness.instance.Tools;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.load.Generator;
import dev.harrier.harness.load.Publisher;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.BrokerControl;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.topology.QueueSettings;
import java.time.Duration;

/**
 * All that a fault can reach.
 *
 * @param work how long the scenario asks a handler to take
 * @param patience how long a recovery is waited for
 */
public record Stage(
    Recorder recorder,
    Stack stack,
    Sandbox sandbox,
    Subject subject,
    Instances instances,
    Tools tools,
    Generator load,
    Publisher publisher,
    QueueSettings queue,
    Duration work,
    Duration patience) {

  BrokerControl broker() {
    return stack.broker().orElseThrow();
  }

  /** Waits until some instance completes a newly delivered message. */
  boolean awaitTraffic(Duration limit) throws InterruptedException {
    long since = recorder.nowMicros();
    return Poll.until(
        () -> instances.all().stream().anyMatch(each -> each.broker().completedSince(since)),
        limit);
  }

  /** The work queue as it is now. */
  QueueState workQueue() {
    return sandbox.queues().stream()
        .filter(each -> each.name().equals(subject.file().topology().queue()))
        .findAny()
        .orElseThrow(() -> new StackException("the work queue has gone"));
  }
}
