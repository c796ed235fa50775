package dev.harrier.harness.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.message.Message;
import dev.harrier.harness.message.MessageCodec;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What every {@link Ingress} must do. */
@Timeout(30)
abstract class IngressContract {
  static final MessageCodec MESSAGES = new MessageCodec(PublisherTest.SUBJECT, 1);
  private static final Duration SOON = Duration.ofSeconds(10);

  private final Queue<String> answers = new ConcurrentLinkedQueue<>();
  private final Recorder recorder =
      new Recorder() {
        @Override
        public void answered(int id, Answer answer) {
          answers.add(id + " " + answer);
        }
      };

  /** A new ingress, to a destination that accepts everything. */
  abstract Ingress open();

  /** The bodies that have reached the destination, in order. */
  abstract List<byte[]> arrived() throws Exception;

  /** Makes the destination refuse from now on, and tells the answer that this must give. */
  abstract Answer refuse();

  @Test
  void eachOfferArrivesWholeAndOnceHoweverLarge() throws Exception {
    List<Message> offers =
        List.of(MESSAGES.build(0, MessageKind.OK, 300_000), MESSAGES.build(1, MessageKind.OK, 64));
    try (Ingress ingress = open()) {
      ingress.reportTo(recorder::answered);
      ingress.connect();
      for (int id = 0; id < offers.size(); id++) {
        assertThat(ingress.awaitRoom()).isTrue();
        ingress.offer(id, 0, offers.get(id));
      }
      ingress.flush();
      await().until(() -> !ingress.awaitsAnswers());
    }

    assertThat(answers).containsExactlyInAnyOrder("0 CONFIRMED", "1 CONFIRMED");
    assertThat(arrived()).containsExactly(offers.get(0).body(), offers.get(1).body());
  }

  @Test
  void eachMessageOfABurstBeyondTheWindowGetsItsOwnAnswerOnce() throws Exception {
    try (Publisher publisher = new Publisher(open(), MESSAGES, recorder)) {
      assertThat(publisher.publishAll(5_100, PublishRequest.healthy(64), SOON)).isEqualTo(5_100);
      Answer refusal = refuse();
      assertThat(publisher.publishAll(100, PublishRequest.healthy(64), SOON)).isZero();

      assertThat(answers.stream().sorted().toList())
          .isEqualTo(
              IntStream.range(0, 5_200)
                  .mapToObj(id -> id + " " + (id < 5_100 ? Answer.CONFIRMED : refusal))
                  .sorted()
                  .toList());
      assertThat(publisher.confirmed().cardinality()).isEqualTo(5_100);
    }
  }

  @Test
  void onceClosedItHasNoRoomAndAwaitsNothing() throws Exception {
    Ingress ingress = open();
    try (ingress) {
      assertThat(ingress.awaitRoom()).isTrue();
      ingress.offer(0, 0, MESSAGES.build(0, MessageKind.OK, 64));
    }

    assertThat(ingress.awaitRoom()).isFalse();
    await().until(() -> !ingress.awaitsAnswers());
  }
}
