package dev.harrier.harness.run;

import com.rabbitmq.client.Channel;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.Sandbox;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/**
 * Proves that queues are empty where the counts lag. A zero from the management API may be of any
 * age, and a queue can hold messages that no consumer gets, such as dead letters on their way. So
 * Harrier holds a marker unacknowledged in each queue, and waits for counts that show the marker
 * and nothing else: those are newer than the marker.
 *
 * @param emptied the queues that the final read has emptied
 */
record EmptyQueuesProof(Sandbox sandbox, Predicate<QueueState> emptied) {
  private static final Duration ASK_EVERY = Duration.ofMillis(500);

  /** Throws if there is no proof. The markers stay, so nothing may read the queues afterwards. */
  void require(Channel channel) throws IOException, InterruptedException {
    List<String> marked = sandbox.queues().stream().filter(emptied).map(QueueState::name).toList();
    for (String queue : marked) {
      channel.basicConsume(queue, false, (tag, marker) -> {}, tag -> {});
      channel.basicPublish("", queue, null, new byte[0]);
    }
    if (!Poll.until(() -> showOnlyMarkers(marked), sandbox.countLag().multipliedBy(2), ASK_EVERY)) {
      throw new IOException(
          "the management API's counts do not prove that the queues are empty. The broker may"
              + " collect statistics less often than every 5 s.");
    }
  }

  private boolean showOnlyMarkers(List<String> marked) {
    return sandbox.queues().stream()
        .filter(queue -> queue.unacknowledged() == 1 && queue.total() == 1)
        .map(QueueState::name)
        .toList()
        .containsAll(marked);
  }
}
