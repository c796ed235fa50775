package dev.harrier.harness.load;

import com.rabbitmq.client.AMQP;
import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.message.Message;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.process.Poll;
import java.io.IOException;
import java.time.Duration;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Numbers, builds and records the messages that one ingress is offered. */
public final class Publisher implements AutoCloseable {
  private final Ingress ingress;
  private final MessageCodec messages;
  private final Recorder recorder;
  private final IdSequence ids;

  /** Each of its inputs is a route of its own, on which messages keep their order. */
  private final int firstRoute;

  private final Map<MessageKind, List<Integer>> inputsByKind = new EnumMap<>(MessageKind.class);
  private final Map<MessageKind, Integer> turns = new EnumMap<>(MessageKind.class);

  public Publisher(Ingress ingress, MessageCodec messages, Recorder recorder) {
    this(ingress, messages, recorder, new IdSequence(), 0);
  }

  private Publisher(
      Ingress ingress, MessageCodec messages, Recorder recorder, IdSequence ids, int firstRoute) {
    this.firstRoute = firstRoute;
    this.ingress = ingress;
    this.messages = messages;
    this.recorder = recorder;
    this.ids = ids;
    ingress.reportTo(
        (id, answer) -> {
          recorder.answered(id, answer);
          if (answer == Answer.CONFIRMED) {
            ids.confirm(id);
          }
        });
  }

  /** A publisher to another ingress, which draws on the same ids. */
  public Publisher alongside(Ingress other) {
    return new Publisher(other, messages, recorder, ids, firstRoute + messages.inputCount());
  }

  /** How many ids have been used; they count up from 0. */
  public int sent() {
    return ids.used();
  }

  /** The ids that have been confirmed, in a set of the caller's own. */
  public BitSet confirmed() {
    return ids.confirmed();
  }

  public void connect() throws IOException {
    ingress.connect();
  }

  /**
   * Blocks while the broker is away or the window of unanswered publishes is full.
   *
   * @return the message's id, or -1 if the publisher was closed first
   */
  public int publish(PublishRequest request, long scheduledMicros) throws InterruptedException {
    try {
      return write(request, scheduledMicros);
    } finally {
      flush();
    }
  }

  /**
   * As {@link #publish}, but the message may stay in the socket's buffer, to leave with those that
   * are due already. The caller must {@link #flush} before it waits for anything.
   */
  synchronized int write(PublishRequest request, long scheduledMicros) throws InterruptedException {
    int id = -1;
    int input = request.input().orElseGet(() -> nextInput(request.kind()));
    for (int copy = 0; copy < request.copies(); copy++) {
      if (!ingress.awaitRoom()) {
        break;
      }
      if (request.sizeBytes() >= BufferedSocket.BUFFER_BYTES) {
        flush(); // Earlier messages do not wait while a large one is built.
      }
      id = copy == 0 ? ids.next(input) : id;
      Message message = messages.build(input, id, request.kind(), request.sizeBytes());
      AMQP.BasicProperties properties = message.properties();
      if (request.expiresMicros().isPresent()) {
        long micros = request.expiresMicros().getAsLong() - recorder.nowMicros();
        properties =
            properties.builder().expiration(Long.toString(Math.max(1, micros / 1000))).build();
      }
      properties = HeaderPadding.pad(properties, request.headerBytes());
      recorder.sent(id, request.kind(), scheduledMicros);
      OptionalInt key = messages.fields().keyOf(id);
      if (copy == 0 && key.isPresent()) {
        recorder.keyed(id, key.getAsInt(), firstRoute + input);
      }
      ingress.offer(id, input, new Message(properties, message.body()));
    }
    return id;
  }

  private int nextInput(MessageKind kind) {
    List<Integer> inputs = inputsByKind.computeIfAbsent(kind, messages::inputsFor);
    return inputs.size() < 2
        ? inputs.stream().findFirst().orElse(0)
        : inputs.get(turns.merge(kind, 0, (turn, unused) -> (turn + 1) % inputs.size()));
  }

  /** The position of the subject's input that a message was sent to. */
  public int inputOf(int id) {
    return ids.inputOf(id);
  }

  void flush() {
    ingress.flush();
  }

  /**
   * Publishes as fast as the broker takes them, and returns how many it confirmed.
   *
   * @param limit how long to wait for answers after the last publish
   */
  public int publishAll(int count, PublishRequest request, Duration limit)
      throws InterruptedException {
    long scheduled = recorder.nowMicros();
    BitSet own = new BitSet();
    try {
      for (int i = 0; i < count; i++) {
        int id = write(request, scheduled);
        if (id < 0) {
          break;
        }
        own.set(id);
      }
    } finally {
      flush();
    }
    Poll.until(() -> ids.confirmedAmong(own) == count || !ingress.awaitsAnswers(), limit);
    return ids.confirmedAmong(own);
  }

  public boolean awaitsAnswers() {
    return ingress.awaitsAnswers();
  }

  /** Waits until each publish has its answer or can no longer get one. */
  public boolean awaitAnswers(Duration limit) throws InterruptedException {
    return Poll.until(() -> !ingress.awaitsAnswers(), limit);
  }

  /** Also frees a thread that is blocked in {@link #publish}. */
  @Override
  public void close() {
    ingress.close();
  }
}
