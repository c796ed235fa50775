package dev.harrier.consumer.internal.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PublishOrderTest {
  @Property(seed = "1", tries = 300)
  void aRowIsPublishedOnceIfAndOnlyIfAllBeforeItInItsKeyAreConfirmed(@ForAll long seed) {
    Random random = new Random(seed);
    List<Row> rows = IntStream.range(0, 30).mapToObj(id -> row(id, random)).toList();
    PublishOrder order = new PublishOrder(rows);
    List<Row> published = new ArrayList<>();
    List<Row> inFlight = new ArrayList<>();
    List<Row> confirmed = new ArrayList<>();

    while (true) {
      for (Row row = order.next(); row != null; row = order.next()) {
        assertThat(confirmed.containsAll(before(row, rows))).isTrue();
        assertThat(inFlight).map(Row::messageId).doesNotContain(row.messageId());
        inFlight.add(row);
        published.add(row);
      }
      if (inFlight.isEmpty()) {
        break;
      }
      Row ended = inFlight.remove(random.nextInt(inFlight.size()));
      if (random.nextInt(6) > 0) {
        confirmed.add(ended);
      }
      order.ended(ended, confirmed.contains(ended));
    }

    assertThat(published)
        .containsExactlyInAnyOrderElementsOf(
            rows.stream().filter(row -> confirmed.containsAll(before(row, rows))).toList());
  }

  private static List<Row> before(Row row, List<Row> rows) {
    return rows.stream()
        .filter(other -> other.id() < row.id())
        .filter(other -> row.orderKey() != null && row.orderKey().equals(other.orderKey()))
        .toList();
  }

  private static Row row(long id, Random random) {
    int key = random.nextInt(5);
    String messageId = "m" + random.nextInt(20);
    return new Row(id, messageId, key == 0 ? null : "k" + key, "", "", new byte[0], new byte[0], 0);
  }
}
