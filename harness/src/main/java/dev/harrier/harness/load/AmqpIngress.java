package dev.harrier.harness.load;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.ShutdownSignalException;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.message.Message;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.topology.Topology;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/** Publishes with confirms and {@code mandatory}, through any number of broker restarts. */
public final class AmqpIngress implements Ingress {
  private static final Duration RETRY = Duration.ofMillis(100);
  private static final Duration ELECTION = Duration.ofSeconds(2);

  private final Topology topology;
  private final MessageCodec messages;
  private final Recorder recorder;
  private volatile Answers answers = (id, answer) -> {};
  private volatile Optional<ConfirmedChannel> channel = Optional.empty();
  private volatile boolean closed;

  public AmqpIngress(Topology topology, MessageCodec messages, Recorder recorder) {
    this.topology = topology;
    this.messages = messages;
    this.recorder = recorder;
  }

  @Override
  public void reportTo(Answers listener) {
    answers = listener;
  }

  @Override
  public void connect() throws IOException {
    DirectConnection connection = DirectConnection.open(topology.sandbox(), "load");
    try {
      channel =
          Optional.of(new ConfirmedChannel(connection, topology, messages, recorder, answers));
    } catch (IOException | ShutdownSignalException e) {
      connection.close();
      throw new IOException("cannot turn confirms on", e);
    }
  }

  @Override
  public boolean awaitRoom() throws InterruptedException {
    while (!closed) {
      Optional<ConfirmedChannel> open = channel.filter(ConfirmedChannel::isOpen);
      if (open.isEmpty()) {
        reconnect();
      } else if (open.get().awaitRoom(RETRY)) {
        return true;
      }
    }
    close(); // A connection may have been made as it was closed.
    return false;
  }

  private void reconnect() throws InterruptedException {
    channel.ifPresent(ConfirmedChannel::close);
    try {
      connect();
      // A channel whose first publish meets an election is nacked or blocked for some 4 s, long
      // after there is a leader again. That time would be charged to the subject's recovery.
      Poll.until(topology::answers, ELECTION);
    } catch (IOException brokerAway) {
      Thread.sleep(RETRY.toMillis());
    }
  }

  @Override
  public void offer(int id, int input, Message message) {
    AMQP.BasicProperties properties = message.properties();
    if (properties.getUserId() != null) {
      // The broker refuses any name but the publisher's own.
      properties = properties.builder().userId(topology.sandbox().user()).build();
    }
    channel.orElseThrow().publish(id, input, properties, message.body());
  }

  @Override
  public void flush() {
    channel.ifPresent(ConfirmedChannel::flush);
  }

  @Override
  public boolean awaitsAnswers() {
    return channel.filter(ConfirmedChannel::awaitsAnswers).isPresent();
  }

  @Override
  public void close() {
    closed = true;
    channel.ifPresent(ConfirmedChannel::close);
  }
}
