package dev.harrier.harness.instance;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CollisionsTest {
  @Test
  void aTakenNameOrPortIsAnsweredWithItsPlaceholder() {
    assertThat(
            Collisions.hint(
                "Queue.declare: (405) RESOURCE_LOCKED - cannot obtain exclusive access"))
        .contains("${instance}");
    assertThat(Collisions.hint("Web server failed to start. Port 8080 was already in use."))
        .contains("${port}");
    assertThat(Collisions.hint("OSError: [Errno 98] Address already in use")).contains("${port}");
    assertThat(Collisions.hint("database shop is already in use")).isEmpty();
  }
}
