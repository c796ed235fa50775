package dev.harrier.consumer;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;

/** Messages whose id is their key, a dash and a number, and whose key is also in a header. */
final class KeyedMessages {
  static final String HEADER = "account";

  private KeyedMessages() {}

  static QueueSpec queue(QueueType type) {
    return type.spec(Rig.QUEUE).withSingleActiveConsumer();
  }

  /** k0-0, k1-0, and so on through the keys, then k0-1. */
  static List<String> ids(int keys, int each) {
    return IntStream.range(0, keys * each).mapToObj(i -> "k" + i % keys + "-" + i / keys).toList();
  }

  static String keyOf(String id) {
    return id.substring(0, id.indexOf('-'));
  }

  static void publish(Rig rig, List<String> ids) {
    rig.send(
        Rig.QUEUE,
        ids.stream().map(id -> Outgoing.of(id).withId(id).withHeader(HEADER, keyOf(id))).toList());
  }

  /** Each effect happened once, and each key's came in the order given. */
  static void assertInOrder(List<String> effects, List<String> expected) {
    assertThat(effects.stream().collect(groupingBy(KeyedMessages::keyOf)))
        .isEqualTo(expected.stream().collect(groupingBy(KeyedMessages::keyOf)));
  }
}
