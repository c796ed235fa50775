package dev.harrier.consumer.internal.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BackoffTest {
  @Test
  void waitsDoubleToACeilingAndJitterCutsThemByUpToHalf() {
    assertThat(waits(new Backoff(() -> 0)))
        .containsExactly(50L, 100L, 200L, 400L, 800L, 1600L, 2000L, 2000L);
    assertThat(waits(new Backoff(() -> 1))).startsWith(25L).endsWith(1000L);
  }

  private static List<Long> waits(Backoff backoff) {
    return Stream.generate(backoff::next).limit(8).map(Duration::toMillis).toList();
  }
}
