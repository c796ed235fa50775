package dev.harrier.harness.load;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.ShutdownSignalException;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.message.Message;
import dev.harrier.harness.message.Messages;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.subject.MessageKind;
import dev.harrier.harness.topology.Topology;
import java.io.IOException;
import java.time.Duration;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Publishes with confirms and {@code mandatory}, through any number of broker restarts. It never
 * resends of its own accord: a duplicate must be the scenario's wish or the subject's doing.
 */
public final class Publisher implements AutoCloseable {
  private static final Duration RETRY = Duration.ofMillis(100);
  private static final Duration ELECTION = Duration.ofSeconds(2);

  private final Topology topology;
  private final Messages messages;
  private final Recorder recorder;
  private final Ids ids;
  private volatile @Nullable ConfirmedChannel channel;
  private volatile boolean closed;

  public Publisher(Topology topology, Messages messages, Recorder recorder) {
    this(topology, messages, recorder, new Ids());
  }

  private Publisher(Topology topology, Messages messages, Recorder recorder, Ids ids) {
    this.topology = topology;
    this.messages = messages;
    this.recorder = recorder;
    this.ids = ids;
  }

  /** A publisher to another broker, which draws on the same ids. */
  public Publisher alongside(Topology other) {
    return new Publisher(other, messages, recorder, ids);
  }

  /** How many ids have been used; they count up from 0. */
  public int sent() {
    return ids.used();
  }

  /** The ids that have been confirmed, in a set of the caller's own. */
  public BitSet confirmed() {
    return ids.confirmed();
  }

  /** Connects ahead of the first message, so that its latency does not include the handshake. */
  public synchronized void connect() throws IOException {
    DirectConnection connection = DirectConnection.open(topology.sandbox(), "load");
    try {
      channel = new ConfirmedChannel(connection, topology, messages, recorder, ids);
    } catch (IOException | ShutdownSignalException e) {
      connection.close();
      throw new IOException("cannot turn confirms on", e);
    }
  }

  /**
   * Blocks while the broker is away or the window of unanswered publishes is full.
   *
   * @return the message's id, or -1 if the publisher was closed first
   */
  public int publish(Parcel parcel, long scheduledMicros) throws InterruptedException {
    try {
      return write(parcel, scheduledMicros);
    } finally {
      flush();
    }
  }

  /**
   * As {@link #publish}, but the message may stay in the socket's buffer, to leave with those that
   * are due already. The caller must {@link #flush} before it waits for anything.
   */
  synchronized int write(Parcel parcel, long scheduledMicros) throws InterruptedException {
    int id = -1;
    for (int copy = 0; copy < parcel.copies(); copy++) {
      ConfirmedChannel ready = awaitRoom();
      if (ready == null) {
        break;
      }
      if (parcel.sizeBytes() >= BufferedSocket.BUFFER_BYTES) {
        ready.flush(); // Earlier messages do not wait while a large one is built.
      }
      id = copy == 0 ? ids.next() : id;
      Message message =
          messages.build(id, MessageKind.valueOf(parcel.kind().name()), parcel.sizeBytes());
      AMQP.BasicProperties properties = message.properties();
      if (parcel.expiresMicros().isPresent()) {
        long micros = parcel.expiresMicros().getAsLong() - recorder.nowMicros();
        properties =
            properties.builder().expiration(Long.toString(Math.max(1, micros / 1000))).build();
      }
      properties = HeaderPadding.pad(properties, parcel.headerBytes());
      recorder.sent(id, parcel.kind(), scheduledMicros);
      ready.publish(id, properties, message.body());
    }
    return id;
  }

  void flush() {
    ConfirmedChannel last = channel;
    if (last != null) {
      last.flush();
    }
  }

  /**
   * Publishes as fast as the broker takes them, and returns how many it confirmed.
   *
   * @param limit how long to wait for answers after the last publish
   */
  public int publishAll(int count, Parcel parcel, Duration limit) throws InterruptedException {
    long scheduled = recorder.nowMicros();
    BitSet own = new BitSet();
    try {
      for (int i = 0; i < count && !closed; i++) {
        int id = write(parcel, scheduled);
        if (id >= 0) {
          own.set(id);
        }
      }
    } finally {
      flush();
    }
    ConfirmedChannel last = channel;
    Poll.until(
        () -> ids.confirmedAmong(own) == count || last == null || !last.awaitsAnswers(), limit);
    return ids.confirmedAmong(own);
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
          // A channel whose first publish meets an election is nacked or blocked for some 4 s, long
          // after there is a leader again. That time would be charged to the subject's recovery.
          Poll.until(topology::answers, ELECTION);
        } catch (IOException brokerAway) {
          Thread.sleep(RETRY.toMillis());
        }
      }
    }
    closeChannel();
    return null;
  }

  private void closeChannel() {
    ConfirmedChannel last = channel;
    if (last != null) {
      last.close();
    }
  }
}
