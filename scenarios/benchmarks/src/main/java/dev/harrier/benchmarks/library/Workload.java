package dev.harrier.benchmarks.library;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import java.time.Duration;
import java.util.Locale;

/**
 * What a round sends. One message in a hundred is sent twice, so that an inbox has work to do.
 *
 * @param work how long each handler waits
 */
record Workload(boolean quorum, int messages, int bodyBytes, Duration work) {
  private static final int REPEAT_EVERY = 100;
  private static final int PERSISTENT = 2;

  static Workload of(int messages) {
    return new Workload(true, messages, 256, Duration.ZERO);
  }

  Workload classic() {
    return new Workload(false, messages, bodyBytes, work);
  }

  Workload withBody(int bytes) {
    return new Workload(quorum, messages, bytes, work);
  }

  Workload withWork(Duration time) {
    return new Workload(quorum, messages, bodyBytes, time);
  }

  static AMQP.BasicProperties properties(int index) {
    return new AMQP.BasicProperties.Builder()
        .messageId(Integer.toString(index))
        .deliveryMode(PERSISTENT)
        .build();
  }

  /** Returns once everything is confirmed. */
  void publish(Channel channel, String queue) throws Exception {
    byte[] body = new byte[bodyBytes];
    channel.confirmSelect();
    for (int i = 0; i < messages; i++) {
      if (i % REPEAT_EVERY == REPEAT_EVERY - 1) {
        channel.basicPublish("", queue, properties(i / 2), body);
      }
      channel.basicPublish("", queue, properties(i), body);
    }
    channel.waitForConfirmsOrDie(Site.PATIENCE.toMillis());
  }

  @Override
  public String toString() {
    return String.format(
        Locale.US,
        "%,d persistent messages of %,d bytes, 1%% of them sent twice, on a %s queue%s",
        messages,
        bodyBytes,
        quorum ? "quorum" : "classic",
        work.isZero() ? "" : ", with a handler that waits " + work.toMillis() + " ms");
  }
}
