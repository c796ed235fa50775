package dev.harrier.harness.run;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.DefaultConsumer;
import com.rabbitmq.client.Envelope;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Place;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.load.DirectConnection;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.topology.QueueRole;
import dev.harrier.harness.topology.Topology;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;

/** Empties every queue of the vhost into the ledger, once the subjects have stopped. */
final class QueueReader {
  private static final int PREFETCH = 2_000;
  private static final int ACK_EVERY = 500;
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private final MessageCodec messages;
  private final Recorder recorder;
  private final Map<String, Integer> numbers = new HashMap<>();

  private final AtomicLong read = new AtomicLong();
  private final AtomicLong unidentified = new AtomicLong();

  private final BitSet found = new BitSet();
  private final Supplier<BitSet> unfinished;
  private boolean foundWaiting;

  /** A stream cannot be emptied: what waits in it is what the subject has left unfinished. */
  QueueReader(MessageCodec messages, Recorder recorder, Supplier<BitSet> unfinished) {
    this.unfinished = unfinished;

    this.messages = messages;
    this.recorder = recorder;
  }

  /** Queues of one name on two brokers share a number. */
  void readAll(List<Topology> topologies) throws IOException, InterruptedException {
    for (Topology topology : topologies) {
      read(topology);
      topology.workQueues().stream()
          .filter(QueueState::isStream)
          .forEach(
              stream ->
                  unfinished.get().stream()
                      .forEach(id -> record(id, numberOf(stream.name()), Place.WAITING)));
    }
    recorder.event(new Event.QueuesRead(unidentified.get()));
  }

  /** The ids that have been found so far. */
  synchronized BitSet found() {
    return (BitSet) found.clone();
  }

  /** Whether any message was found in a work or delay queue. */
  synchronized boolean foundWaiting() {
    return foundWaiting;
  }

  private synchronized void record(int id, int queue, Place place) {
    foundWaiting |= place == Place.WAITING;
    found.set(id);
    recorder.found(id, queue, place);
  }

  private int numberOf(String queue) {
    if (numbers.putIfAbsent(queue, numbers.size()) == null) {
      recorder.event(new Event.QueueNamed(numbers.size() - 1, queue));
    }
    return Objects.requireNonNull(numbers.get(queue));
  }

  /** Messages still move between queues meanwhile, so it takes two empty rounds in a row to end. */
  private void read(Topology topology) throws IOException, InterruptedException {
    Sandbox sandbox = topology.sandbox();
    Map<String, QueueRole> known = new ConcurrentHashMap<>();
    Function<String, QueueRole> roles = queue -> known.computeIfAbsent(queue, topology::roleOf);
    DirectConnection connection = DirectConnection.open(sandbox, "final read");
    try {
      connection.channel().basicQos(PREFETCH);
      long movedNanos = System.nanoTime();
      int emptyRounds = 0;
      while (emptyRounds < 2) {
        long before = read.get();
        long held = 0;
        for (QueueState queue : sandbox.queues()) {
          QueueRole role = roles.apply(queue.name());
          if (isEmptied(queue, roles)) {
            held += queue.total();
            drain(
                connection.channel(), queue.name(), properties -> placeOf(role, properties, roles));
          }
        }
        emptyRounds = held == 0 && read.get() == before ? emptyRounds + 1 : 0;
        if (read.get() != before) {
          movedNanos = System.nanoTime();
        } else if (System.nanoTime() - movedNanos > TIMEOUT.plus(sandbox.countLag()).toNanos()) {
          throw new IOException("the queues hold " + held + " messages that cannot be read");
        }
        Thread.sleep(20);
      }
      if (!sandbox.countLag().isZero()) {
        new EmptyQueuesProof(sandbox, queue -> isEmptied(queue, roles))
            .require(connection.channel());
      }
    } finally {
      connection.closeGently();
    }
  }

  private static boolean isEmptied(QueueState queue, Function<String, QueueRole> roles) {
    return roles.apply(queue.name()) != QueueRole.OUTPUT && !queue.isStream();
  }

  private void drain(Channel channel, String queue, Function<AMQP.BasicProperties, Place> place)
      throws IOException, InterruptedException {
    if (channel.messageCount(queue) == 0) {
      return;
    }
    RecordingConsumer consumer = new RecordingConsumer(channel, numberOf(queue), place);
    String tag = channel.basicConsume(queue, false, consumer);
    long before;
    do {
      before = read.get();
      Thread.sleep(50);
    } while (read.get() != before);
    channel.basicCancel(tag);
    if (!consumer.cancelled.await(TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
      throw new IOException("the broker did not finish delivering " + queue);
    }
  }

  private static Place placeOf(
      QueueRole role, AMQP.BasicProperties properties, Function<String, QueueRole> roles) {
    if (role != QueueRole.PARKING) {
      return Place.WAITING;
    }
    // The newest death comes first. One in a delay queue was only a step of a retry.
    Map<String, Object> headers = Objects.requireNonNullElse(properties.getHeaders(), Map.of());
    boolean expired =
        headers.get("x-death") instanceof List<?> deaths
            && !deaths.isEmpty()
            && deaths.get(0) instanceof Map<?, ?> death
            && String.valueOf(death.get("reason")).equals("expired")
            && roles.apply(String.valueOf(death.get("queue"))) == QueueRole.WORK;
    return expired ? Place.EXPIRED : Place.PARKED;
  }

  /** Acks only what it has recorded, so that whatever it misses stays for the next round. */
  private final class RecordingConsumer extends DefaultConsumer {
    private final CountDownLatch cancelled = new CountDownLatch(1);
    private final int queue;
    private final Function<AMQP.BasicProperties, Place> place;
    private long lastTag;
    private int unacknowledged;

    private RecordingConsumer(
        Channel channel, int queue, Function<AMQP.BasicProperties, Place> place) {
      super(channel);
      this.queue = queue;
      this.place = place;
    }

    @Override
    public void handleDelivery(
        String tag, Envelope envelope, AMQP.BasicProperties properties, byte[] body)
        throws IOException {
      int id = messages.identify(properties, body);
      if (id < 0) {
        unidentified.incrementAndGet();
      } else {
        record(id, queue, place.apply(properties));
      }
      read.incrementAndGet();
      lastTag = envelope.getDeliveryTag();
      if (++unacknowledged == ACK_EVERY || cancelled.getCount() == 0) {
        acknowledge();
      }
    }

    @Override
    public void handleCancelOk(String tag) {
      try {
        acknowledge();
        cancelled.countDown();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private void acknowledge() throws IOException {
      if (unacknowledged > 0) {
        getChannel().basicAck(lastTag, true);
        unacknowledged = 0;
      }
    }
  }
}
