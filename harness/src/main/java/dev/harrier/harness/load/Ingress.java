package dev.harrier.harness.load;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.message.Message;
import java.io.IOException;

/**
 * Where the load enters a subject. It never resends a message, so any duplicate comes from the
 * scenario or the subject. One thread offers at a time; any may ask or close.
 */
public interface Ingress extends AutoCloseable {
  /** Is told at most once for each offer, on any thread. An offer with no answer stays unknown. */
  interface Answers {
    void answered(int id, Answer answer);
  }

  /** Names the listener, before the first offer. */
  void reportTo(Answers answers);

  /** Connects ahead of the first message, so that its latency does not include the handshake. */
  void connect() throws IOException;

  /** Blocks until one message can be offered, through any outage. False once it is closed. */
  boolean awaitRoom() throws InterruptedException;

  /**
   * Needs room first. The message may stay in a buffer until {@link #flush}.
   *
   * @param input the position of the subject's input that it is for
   */
  void offer(int id, int input, Message message);

  void flush();

  /** Whether some offer has no answer and can still get one. */
  boolean awaitsAnswers();

  /** Also frees a thread that is blocked in any other method. */
  @Override
  void close();
}
