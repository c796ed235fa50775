package dev.harrier.consumer.internal.link;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ShutdownSignalException;
import com.rabbitmq.client.impl.AMQConnection;
import com.rabbitmq.client.impl.FrameHandler;
import dev.harrier.consumer.internal.settings.Endpoint;
import dev.harrier.consumer.internal.settings.Node;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One AMQP connection, which never comes back once lost. Thread-safe. */
public final class AmqpConnection {
  private static final Logger LOG = LoggerFactory.getLogger(AmqpConnection.class);
  private static final int CLOSE_MILLIS = 1000;
  private static final int FRAME_TOLERANCE = 64 * 1024;
  private static final long SHORTEST_WAIT_NANOS = 50_000;
  private static final long LONGEST_WAIT_NANOS = 5_000_000;

  private final Connection connection;
  private final WatchedSocket socket;
  private final Endpoint endpoint;
  private final Node node;
  private final SilenceDetector silence;
  private final Prober prober;
  private final Set<Channel> channels = ConcurrentHashMap.newKeySet();
  private volatile @Nullable String blockedBy;
  private volatile @Nullable String severedFor;
  private volatile boolean superseded;
  private volatile boolean failover;

  /** Work on a channel. */
  @FunctionalInterface
  public interface Call<T> {
    T on(Channel channel) throws IOException;
  }

  /** Commands that wait for no reply. */
  @FunctionalInterface
  public interface Writes {
    void run() throws IOException;
  }

  AmqpConnection(Connection connection, WatchedSocket socket, Endpoint endpoint, Node node)
      throws IOException {
    this.connection = connection;
    this.socket = socket;
    this.endpoint = endpoint;
    this.node = node;
    silence = new SilenceDetector(endpoint.silence());
    prober = new Prober(connection.createChannel(), socket);
    acceptOverfullFrames();
    connection.addBlockedListener(
        reason -> {
          blockedBy = reason;
          LOG.warn("The broker at {} blocks publishing: {}", node, reason);
        },
        () -> {
          blockedBy = null;
          LOG.info("The broker at {} accepts publishes again", node);
        });
  }

  /**
   * The broker adds headers to a message, and sends them even if they overfill the frame. Newer
   * clients then end the connection, which all consumers share. Older ones lack the limit's setter.
   */
  private void acceptOverfullFrames() {
    if (connection instanceof AMQConnection client
        && frameMax() < Integer.MAX_VALUE - FRAME_TOLERANCE) {
      try {
        FrameHandler.class
            .getMethod("setFrameMax", int.class)
            .invoke(client.getFrameHandler(), frameMax() + FRAME_TOLERANCE);
      } catch (ReflectiveOperationException e) {
        LOG.debug("This client does not limit inbound frames", e);
      }
    }
  }

  /** The most bytes that a message's properties may take, with their frame. */
  public int frameMax() {
    return connection.getFrameMax() == 0 ? Integer.MAX_VALUE : connection.getFrameMax();
  }

  /** Returns once the broker has just been heard, the connection is lost, or on an interrupt. */
  public void awaitSignOfLife() {
    long wait = SHORTEST_WAIT_NANOS;
    while (!prober.hasHeardRecently() && isOpen() && !Thread.currentThread().isInterrupted()) {
      prober.probe();
      LockSupport.parkNanos(wait);
      wait = Math.min(LONGEST_WAIT_NANOS, wait + wait / 2);
    }
  }

  public Channel openChannel() throws IOException {
    Channel channel =
        connection.openChannel().orElseThrow(() -> new IOException("no channel number is free"));
    channels.add(channel);
    channel.addShutdownListener(cause -> channels.remove(channel));
    return channel;
  }

  /** Uses a channel of its own, so that an error closes nobody else's. */
  public <T> T call(String action, Call<T> call) {
    try {
      Channel channel = openChannel();
      try {
        return call.on(channel);
      } finally {
        close(channel);
      }
    } catch (IOException | ShutdownSignalException e) {
      throw AmqpErrors.explain(action, e);
    }
  }

  /** Sends the commands in as few system calls as they fit. */
  public void writeTogether(Writes writes) throws IOException {
    socket.getOutputStream().coalesce(writes);
  }

  /** Closes a channel in whatever state it is. Waits for the broker, for 10 s at most. */
  public static void close(Channel channel) {
    try {
      channel.abort();
    } catch (IOException | RuntimeException e) {
      LOG.debug("Closing a channel failed", e);
    }
  }

  public boolean isOpen() {
    return severedFor == null && connection.isOpen();
  }

  /** Whether newer settings have a connection, to which users should move when they can. */
  public boolean isSuperseded() {
    return superseded;
  }

  /** Whether few channel numbers are left, so that idle channels should be closed. */
  public boolean isCrowded() {
    return connection.getChannelMax() > 0 && channels.size() >= connection.getChannelMax() * 3 / 4;
  }

  /** Whether it replaces a connection to a node that a partition had cut off. */
  public boolean isFailover() {
    return failover;
  }

  /** Whether its settings list another node than its own. */
  public boolean hasOtherNodes() {
    return endpoint.nodes().stream().anyMatch(other -> !other.equals(node));
  }

  /** How long the broker may take over an answer. */
  public Duration silenceLimit() {
    return endpoint.silence();
  }

  public Optional<String> blockedBy() {
    return Optional.ofNullable(blockedBy);
  }

  public String lossReason() {
    String reason = severedFor;
    ShutdownSignalException cause = connection.getCloseReason();
    return reason != null ? reason : cause == null ? "closed" : AmqpErrors.describe(cause);
  }

  /** Gives the connection up at once. Never blocks. */
  public void sever(String reason) {
    if (isOpen()) {
      severedFor = reason;
    }
    socket.sever();
  }

  Endpoint endpoint() {
    return endpoint;
  }

  Node node() {
    return node;
  }

  void supersede() {
    superseded = true;
  }

  void markAsFailover() {
    failover = true;
  }

  boolean isUnused() {
    return channels.isEmpty();
  }

  void onLoss(Runnable listener) {
    connection.addShutdownListener(cause -> listener.run());
  }

  /** Called by one timer thread. Never blocks. */
  void watch(long nowNanos) {
    SilenceDetector.Verdict verdict = silence.observe(socket.lastReadNanos(), nowNanos);
    if (verdict == SilenceDetector.Verdict.ALIVE || blockedBy != null) {
      return; // A blocked connection is not read, so it cannot answer. Heartbeats still guard it.
    }
    if (verdict == SilenceDetector.Verdict.DEAD) {
      sever("the broker sent nothing for " + endpoint.silence().toMillis() + " ms");
    } else {
      prober.probe();
    }
  }

  /** Closes cleanly if the broker answers, and returns within a second if not. */
  void shutDown() {
    Thread closer = Threads.start("close", () -> connection.abort(CLOSE_MILLIS));
    Deadline.after(Duration.ofMillis(CLOSE_MILLIS)).await(() -> !closer.isAlive());
    socket.sever();
  }
}
