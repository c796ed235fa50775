package dev.harrier.consumer.internal.link;

import com.rabbitmq.client.DefaultConsumer;
import dev.harrier.consumer.RefusedException;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.support.Causes;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Threads;
import java.util.Map;
import java.util.concurrent.TimeoutException;

/**
 * Finds out whether a node can still serve a queue, by subscribing for a moment.
 *
 * <p>A passive declare cannot tell, since a leader that is cut off goes on reporting its last
 * counts. A subscription is confirmed only once a majority of the queue's members has stored it. It
 * needs no right that a consumer lacks, and no alarm blocks it. At so low a priority it gets a
 * message only while every consumer is full, and that one goes back when its channel closes.
 */
public final class QueueProbe {
  private static final Map<String, Object> LOWEST_PRIORITY = Map.of("x-priority", -1_000_000);

  /** What the node has said. */
  public enum Answer {
    NONE,
    SUBSCRIBED,
    /** It will never allow this, as for a stream. */
    REFUSED,
    FAILED
  }

  private volatile Answer answer = Answer.NONE;

  private QueueProbe() {}

  /** Waits for the answer as long as the connection may be silent. It may still come later. */
  public static QueueProbe ask(AmqpConnection link, String queue) {
    QueueProbe probe = new QueueProbe();
    Threads.start("queue-probe", () -> probe.subscribe(link, queue));
    Deadline.after(link.silenceLimit()).await(() -> probe.answer != Answer.NONE);
    return probe;
  }

  public Answer answer() {
    return answer;
  }

  private void subscribe(AmqpConnection link, String queue) {
    try {
      link.call(
          "probe queue " + queue,
          channel -> {
            channel.basicQos(1);
            DefaultConsumer ignoring = new DefaultConsumer(channel);
            // Without this, a delivery that crossed the cancel would end the whole connection.
            channel.setDefaultConsumer(ignoring);
            String tag = channel.basicConsume(queue, false, LOWEST_PRIORITY, ignoring);
            answer = Answer.SUBSCRIBED;
            channel.basicCancel(tag);
            return queue;
          });
    } catch (RefusedException e) {
      answer = Answer.REFUSED;
    } catch (UnavailableException e) {
      if (answer == Answer.NONE && !Causes.include(e, TimeoutException.class)) {
        answer = Answer.FAILED;
      }
    }
  }
}
