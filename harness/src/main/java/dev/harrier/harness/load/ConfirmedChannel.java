package dev.harrier.harness.load;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ShutdownSignalException;
import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.subject.Input;
import dev.harrier.harness.subject.TopologySpec;
import dev.harrier.harness.topology.Topology;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** One connection's publishes and their answers. A publish that gets none stays unknown. */
final class ConfirmedChannel {
  private static final int WINDOW = 5_000;

  private final DirectConnection connection;
  private final List<PublishFrames> routes = new ArrayList<>();
  private final Recorder recorder;
  private final Ingress.Answers answers;

  /** Ids by sequence number, oldest first. Guarded by this, which is never held over a write. */
  private final Map<Long, Integer> unanswered = new LinkedHashMap<>();

  private final Semaphore window = new Semaphore(WINDOW);

  /** The broker returns a message before it acks it, and both arrive on one thread. */
  private final List<Integer> returned = new ArrayList<>();

  private long published;

  ConfirmedChannel(
      DirectConnection connection,
      Topology to,
      MessageCodec messages,
      Recorder recorder,
      Ingress.Answers answers)
      throws IOException {
    this.connection = connection;
    this.recorder = recorder;
    this.answers = answers;
    Channel channel = connection.channel();
    OutputStream out = connection.socket().getOutputStream();
    int frameMax = channel.getConnection().getFrameMax();
    for (Input input : to.inputs()) {
      TopologySpec route = input.topology();
      routes.add(
          new PublishFrames(
              out,
              channel.getChannelNumber(),
              frameMax,
              route.exchange(),
              route.routingKeyOrQueue()));
    }
    channel.confirmSelect();
    channel.addReturnListener(
        back -> returned(messages.identify(back.getProperties(), back.getBody())));
    channel.addConfirmListener(
        (sequence, multiple) -> answer(sequence, multiple, Answer.CONFIRMED),
        (sequence, multiple) -> answer(sequence, multiple, Answer.NACKED));
    channel.addShutdownListener(this::closed);
  }

  boolean isOpen() {
    return connection.channel().isOpen();
  }

  boolean awaitRoom(Duration limit) throws InterruptedException {
    if (window.availablePermits() == 0) {
      flush();
    }
    return window.tryAcquire(limit.toNanos(), TimeUnit.NANOSECONDS);
  }

  /** Needs room first, one thread at a time, and a {@link #flush} after the last. */
  void publish(int id, int input, AMQP.BasicProperties properties, byte[] body) {
    PublishFrames frames = routes.get(input);
    try {
      // Only what will be written may take a number, or answers would go to the wrong ids.
      byte[] header = frames.header(properties, body.length);
      expect(id);
      frames.write(header, body);
    } catch (IOException lostWithTheConnection) {
      connection.close();
    }
  }

  void flush() {
    try {
      connection.socket().getOutputStream().flush();
    } catch (IOException lostWithTheConnection) {
      connection.close();
    }
  }

  boolean awaitsAnswers() {
    return isOpen() && !allAnswered();
  }

  void close() {
    if (allAnswered()) {
      connection.closeGently();
    } else {
      connection.close();
    }
  }

  private synchronized void expect(int id) {
    unanswered.put(++published, id);
  }

  private synchronized boolean allAnswered() {
    return unanswered.isEmpty();
  }

  /** The broker returns nothing for an exchange that is gone: it closes the channel. */
  private void closed(ShutdownSignalException signal) {
    if (signal.getReason() instanceof AMQP.Channel.Close close
        && close.getReplyCode() == AMQP.NOT_FOUND) {
      answer(Long.MAX_VALUE, true, Answer.NO_EXCHANGE);
    }
  }

  private void returned(int id) {
    if (id < 0) {
      recorder.event(
          new Event.Doubt(Event.Scope.EVIDENCE, "The broker returned a message with no known id."));
    }
    returned.add(id);
  }

  private synchronized void answer(long sequence, boolean multiple, Answer answer) {
    int before = unanswered.size();
    if (multiple) {
      for (var oldest = unanswered.entrySet().iterator(); oldest.hasNext(); oldest.remove()) {
        Map.Entry<Long, Integer> publish = oldest.next();
        if (publish.getKey() > sequence) {
          break;
        }
        record(publish.getValue(), answer);
      }
    } else if (unanswered.containsKey(sequence)) {
      record(unanswered.remove(sequence), answer);
    }
    window.release(before - unanswered.size());
  }

  private void record(int id, Answer answer) {
    answers.answered(id, returned.remove(Integer.valueOf(id)) ? Answer.RETURNED : answer);
  }
}
