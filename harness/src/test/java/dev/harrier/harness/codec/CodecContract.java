package dev.harrier.harness.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;

import dev.harrier.harness.codec.Conversation.Cut;
import dev.harrier.harness.codec.Conversation.Turn;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every codec must do. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class CodecContract {
  private static final int MUTANTS = 2_000;

  protected abstract ExchangeCodec codec();

  protected abstract List<Conversation> conversations();

  /** Conversations that the codec must give up on. */
  protected abstract List<Conversation> unreadable();

  /** A conversation of one request, which holds the value. */
  protected abstract Conversation requestWith(String value);

  @ParameterizedTest
  @MethodSource("conversations")
  void cutsAtTheDecisiveBytesHoweverTheBytesAreSplit(Conversation conversation) {
    assertThat(conversation.play(codec())).map(Cut::toString).isEqualTo(conversation.expected);
    for (int seed = 1; seed <= 30; seed++) {
      Random random = new Random(seed);
      int largest = seed;
      assertThat(conversation.play(codec(), () -> 1 + random.nextInt(largest)))
          .as("seed %d", seed)
          .map(Cut::toString)
          .isEqualTo(conversation.expected);
    }
  }

  @ParameterizedTest
  @MethodSource("unreadable")
  void givesUpOnWhatItCannotFollow(Conversation conversation) {
    assertThatRuntimeException().isThrownBy(() -> conversation.play(codec()));
    assertThatRuntimeException().isThrownBy(() -> conversation.play(codec(), () -> 1));
  }

  @Test
  void givesUpOnTls() {
    Conversation hello = new Conversation("TLS").client("\26\3\1\2\0\1\0\1\374\3\3");

    assertThatRuntimeException().isThrownBy(() -> hello.play(codec()));
  }

  @Test
  void keepsOnlyTheStartOfAHugeRequest() {
    Conversation huge = requestWith("100000001 " + "x".repeat(4 << 20));

    List<Request> requests = huge.requests(codec());

    assertThat(requests).hasSize(1);
    assertThat(requests.get(0).text()).contains("100000001");
    assertThat(requests.get(0).text().length()).isLessThanOrEqualTo(Request.MOST_TEXT);
  }

  @Test
  void givesUpRatherThanRememberEndlessRequestsThatGetNoReply() {
    Conversation endless = requestWith("1");
    endless.turns.addAll(Collections.nCopies(100_000, endless.turns.get(endless.turns.size() - 1)));

    assertThatRuntimeException()
        .isThrownBy(() -> endless.play(codec()))
        .withMessageContaining("have no reply");
  }

  @Test
  void readsOrGivesUpOnDamagedConversationsAndGarbage() {
    List<Conversation> originals = conversations();
    int refused = 0;
    for (int seed = 0; seed < MUTANTS; seed++) {
      Random random = new Random(seed);
      Conversation mutant = mutate(originals.get(seed % originals.size()), random);
      List<Cut> cuts;
      try {
        cuts = mutant.play(codec(), () -> 1 + random.nextInt(64));
      } catch (RuntimeException e) {
        refused++;
        continue;
      }
      checkPairing(cuts, "seed " + seed);
    }
    assertThat(refused).isStrictlyBetween(MUTANTS / 10, MUTANTS * 9 / 10);
  }

  /**
   * Checks the labels, and that each reply is to a waiting request. Returns those still waiting.
   */
  static Set<Request> checkPairing(List<Cut> cuts, String description) {
    Set<Request> waiting = new HashSet<>();
    for (Cut cut : cuts) {
      for (Request request : cut.requests()) {
        assertThat(request.label()).as(description).matches("[ -~]{1," + Labels.LONGEST + "}");
        assertThat(cut.fromClient() ? waiting.add(request) : waiting.remove(request))
            .as(description)
            .isTrue();
      }
    }
    return waiting;
  }

  private static Conversation mutate(Conversation original, Random random) {
    Conversation mutant = new Conversation("mutant");
    mutant.turns.addAll(original.turns);
    int index = random.nextInt(mutant.turns.size());
    Turn turn = mutant.turns.get(index);
    StringBuilder bytes = new StringBuilder(turn.bytes());
    int start = random.nextInt(bytes.length());
    int end = start + 1 + random.nextInt(bytes.length() - start);
    switch (random.nextInt(6)) {
      case 0 -> bytes.delete(start, end);
      case 1 -> bytes.insert(start, bytes.substring(start, end));
      case 2 -> bytes.insert(start, Integer.MAX_VALUE);
      case 3 -> random.ints(200, 0, 256).forEach(noise -> bytes.insert(start, (char) noise));
      default -> bytes.setCharAt(start, (char) random.nextInt(256));
    }
    mutant.turns.set(index, new Turn(turn.fromClient(), bytes.toString()));
    return mutant;
  }
}
