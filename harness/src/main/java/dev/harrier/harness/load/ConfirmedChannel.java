package dev.harrier.harness.load;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.ShutdownSignalException;
import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.message.Messages;
import dev.harrier.harness.topology.Topology;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** One connection's publishes and their answers. A publish that gets none stays unknown. */
final class ConfirmedChannel {
  private static final int WINDOW = 5_000;

  private final DirectConnection connection;
  private final Recorder recorder;
  private final Ids ids;
  private final ConcurrentNavigableMap<Long, Integer> unanswered = new ConcurrentSkipListMap<>();
  private final Semaphore window = new Semaphore(WINDOW);

  /** The broker returns a message before it acks it, and both arrive on one thread. */
  private final List<Integer> returned = new ArrayList<>();

  ConfirmedChannel(DirectConnection connection, Messages messages, Recorder recorder, Ids ids)
      throws IOException {
    this.connection = connection;
    this.recorder = recorder;
    this.ids = ids;
    connection.channel().confirmSelect();
    connection
        .channel()
        .addReturnListener(
            back -> returned(messages.identify(back.getProperties(), back.getBody())));
    connection
        .channel()
        .addConfirmListener(
            (sequence, multiple) -> answer(sequence, multiple, Answer.CONFIRMED),
            (sequence, multiple) -> answer(sequence, multiple, Answer.NACKED));
  }

  boolean isOpen() {
    return connection.channel().isOpen();
  }

  boolean awaitRoom(Duration limit) throws InterruptedException {
    return window.tryAcquire(limit.toNanos(), TimeUnit.NANOSECONDS);
  }

  /** Needs room first, and one thread at a time. */
  void publish(int id, Topology to, AMQP.BasicProperties properties, byte[] body) {
    try {
      unanswered.put(connection.channel().getNextPublishSeqNo(), id);
      connection.channel().basicPublish(to.exchange(), to.routingKey(), true, properties, body);
    } catch (IOException | ShutdownSignalException lostWithTheConnection) {
      connection.close();
    }
  }

  boolean awaitsAnswers() {
    return isOpen() && !unanswered.isEmpty();
  }

  void close() {
    if (unanswered.isEmpty()) {
      connection.closeGently();
    } else {
      connection.close();
    }
  }

  private void returned(int id) {
    if (id < 0) {
      recorder.event(
          new Event.Doubt(Event.Scope.EVIDENCE, "The broker returned a message with no known id."));
    }
    returned.add(id);
  }

  private void answer(long sequence, boolean multiple, Answer answer) {
    Map<Long, Integer> covered = unanswered.subMap(multiple ? 0 : sequence, true, sequence, true);
    int count = 0;
    for (int id : covered.values()) {
      Answer given = returned.remove(Integer.valueOf(id)) ? Answer.RETURNED : answer;
      recorder.answered(id, given);
      if (given == Answer.CONFIRMED) {
        ids.confirm(id);
      }
      count++;
    }
    covered.clear();
    window.release(count);
  }
}
