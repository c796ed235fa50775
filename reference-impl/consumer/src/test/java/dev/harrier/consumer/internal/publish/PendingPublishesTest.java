package dev.harrier.consumer.internal.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.Confirms;
import dev.harrier.consumer.Destination;
import dev.harrier.consumer.Outgoing;
import dev.harrier.consumer.Receipt;
import dev.harrier.consumer.internal.support.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PendingPublishesTest {
  private final Map<String, Receipt> receipts = new HashMap<>();

  @Property(seed = "1", tries = 300)
  void everyPublishEndsOnceAndItsReceiptIsTrue(@ForAll long seed) {
    Random random = new Random(seed);
    receipts.clear();
    PendingPublishes pending = pending(Confirms.async());
    List<String> ids = IntStream.range(0, 20).mapToObj(Integer::toString).toList();
    ids.forEach(id -> pending.add(publish(id)));
    List<PendingPublish> sent = pending.take(0);
    Set<String> acked = new HashSet<>();
    Set<String> returned = new HashSet<>();
    List<Integer> order = new ArrayList<>(IntStream.range(0, 20).boxed().toList());
    Collections.shuffle(order, random);
    for (int index : order.subList(0, random.nextInt(21))) {
      String id = sent.get(index).id();
      switch (random.nextInt(3)) {
        case 0 -> acked.add(id);
        case 1 -> {
          returned.add(id);
          pending.returned(0, id, id.getBytes(UTF_8), "NO_ROUTE");
        }
        default -> pending.nacked(0, index + 1, false);
      }
      pending.acked(0, index + 1, false);
    }
    pending.channelLost(0, "reset", false);
    pending.acked(0, 20, true);
    pending.failWaiting("closed");

    for (String id : ids) {
      assertThat(receipts.get(id).status())
          .isEqualTo(
              acked.contains(id)
                  ? Receipt.Status.CONFIRMED
                  : returned.contains(id) ? Receipt.Status.REFUSED : Receipt.Status.UNKNOWN);
    }
  }

  @Test
  void aBatchIsConfirmedWholeBeforeTheNextIsSent() {
    PendingPublishes pending = pending(Confirms.batch(5));
    Stream.of("a", "b").forEach(id -> pending.add(publish(id)));
    assertThat(pending.take(0)).hasSize(2);
    pending.add(publish("c"));

    pending.acked(0, 1, false);
    assertThat(pending.take(0)).isEmpty();
    pending.acked(0, 2, true);
    assertThat(pending.take(0)).map(PendingPublish::id).containsExactly("c");
  }

  private PendingPublishes pending(Confirms confirms) {
    return new PendingPublishes(
        confirms, (publish, receipt) -> assertThat(receipts.put(receipt.id(), receipt)).isNull());
  }

  private static PendingPublish publish(String id) {
    return new PendingPublish(
        Destination.queue("orders"),
        Outgoing.of(id).withId(id),
        Deadline.after(Duration.ofHours(1)),
        false);
  }
}
