package dev.harrier.harness.load;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.ShutdownSignalException;
import dev.harrier.harness.ledger.Kind;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.message.Message;
import dev.harrier.harness.message.Messages;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.subject.MessageKind;
import dev.harrier.harness.topology.Topology;
import java.io.IOException;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Publishes each message once, with confirms and {@code mandatory}, through any number of broker
 * restarts. It never resends: a duplicate must be the subject's doing.
 */
public final class Publisher implements AutoCloseable {
  private static final Duration RETRY = Duration.ofMillis(100);
  private static final Duration ELECTION = Duration.ofSeconds(2);

  private final Sandbox sandbox;
  private final Topology topology;
  private final Messages messages;
  private final Recorder recorder;
  private final int sizeBytes;
  private final AtomicInteger sent = new AtomicInteger();
  private final AtomicLong confirmed = new AtomicLong();
  private volatile @Nullable ConfirmedChannel channel;
  private volatile boolean closed;

  public Publisher(
      Sandbox sandbox, Topology topology, Messages messages, Recorder recorder, int sizeBytes) {
    this.sandbox = sandbox;
    this.topology = topology;
    this.messages = messages;
    this.recorder = recorder;
    this.sizeBytes = sizeBytes;
  }

  /** How many ids have been used; they count up from 0. */
  public int sent() {
    return sent.get();
  }

  public long confirmed() {
    return confirmed.get();
  }

  /** Connects ahead of the first message, so that its latency does not include the handshake. */
  public synchronized void connect() throws IOException {
    DirectConnection connection = DirectConnection.open(sandbox, "load");
    try {
      channel = new ConfirmedChannel(connection, messages, recorder, confirmed);
    } catch (IOException | ShutdownSignalException e) {
      connection.close();
      throw new IOException("cannot turn confirms on", e);
    }
  }

  /**
   * Blocks while the broker is away or the window of unanswered publishes is full.
   *
   * @param expiresMicros when the message is to expire, on the run's clock
   * @return false if the publisher was closed first
   */
  synchronized boolean publish(Kind kind, long scheduledMicros, OptionalLong expiresMicros)
      throws InterruptedException {
    ConfirmedChannel ready = awaitRoom();
    if (ready == null) {
      return false;
    }
    int id = sent.getAndIncrement();
    Message message = messages.build(id, MessageKind.valueOf(kind.name()), sizeBytes);
    AMQP.BasicProperties properties = message.properties();
    if (expiresMicros.isPresent()) {
      long millis = Math.max(1, (expiresMicros.getAsLong() - recorder.nowMicros()) / 1000);
      properties = properties.builder().expiration(Long.toString(millis)).build();
    }
    recorder.sent(id, kind, scheduledMicros);
    ready.publish(id, topology, properties, message.body());
    return true;
  }

  /** Waits until each publish has its answer or can no longer get one. */
  public boolean awaitAnswers(Duration limit) throws InterruptedException {
    ConfirmedChannel last = channel;
    return last == null || Poll.until(() -> !last.awaitsAnswers(), limit);
  }

  /** Also frees a thread that is blocked in {@link #publish}. */
  @Override
  public void close() {
    closed = true;
    closeChannel();
  }

  private @Nullable ConfirmedChannel awaitRoom() throws InterruptedException {
    while (!closed) {
      ConfirmedChannel current = channel;
      if (current != null && current.isOpen()) {
        if (current.awaitRoom(RETRY)) {
          return current;
        }
      } else {
        closeChannel();
        try {
          connect();
          Poll.until(this::queuesHaveLeaders, ELECTION);
        } catch (IOException brokerAway) {
          Thread.sleep(RETRY.toMillis());
        }
      }
    }
    closeChannel();
    return null;
  }

  /**
   * A channel whose first publish meets an election is nacked or blocked for some 4 s, long after
   * there is a leader again. That time would be charged to the subject's recovery.
   */
  private boolean queuesHaveLeaders() {
    try {
      sandbox.queues();
      return true;
    } catch (StackException noLeader) {
      return false;
    }
  }

  private void closeChannel() {
    ConfirmedChannel last = channel;
    if (last != null) {
      last.close();
    }
  }
}
