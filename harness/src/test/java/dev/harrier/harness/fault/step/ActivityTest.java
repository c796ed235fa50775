package dev.harrier.harness.fault.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.wire.Identifier;
import dev.harrier.harness.wire.Relay;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ActivityTest {
  private static final List<Integer> MESSAGE = List.of(7);

  private final Relay relay =
      new Relay(Recorder.NONE, (properties, body) -> Identifier.UNKNOWN, null);
  private final Activity activity = new Activity(relay, Set.of("consumer-1", "consumer-2"));

  @AfterEach
  void close() {
    relay.close();
  }

  @Test
  void aMessageIsOpenWhileARetryThatOvertookItsAckIs() {
    activity.delivered("consumer-1", 7, false);
    activity.delivered("consumer-2", 7, false);
    activity.completed("consumer-1", 7);
    assertThat(activity.completed(MESSAGE)).isFalse();

    activity.completed("consumer-2", 7);
    assertThat(activity.completed(MESSAGE)).isTrue();
  }

  @Test
  void aRedeliveryIsTheSameCopyAndReopensOneWhoseAckWasLost() {
    assertThat(activity.completed(MESSAGE)).isFalse();
    activity.delivered("consumer-1", 7, false);
    activity.delivered("consumer-2", 7, true);
    activity.completed("consumer-2", 7);
    assertThat(activity.completed(MESSAGE)).isTrue();

    activity.delivered("consumer-1", 7, true);
    assertThat(activity.completed(MESSAGE)).isFalse();
  }

  @Test
  void anotherServicesWorkCountsOnlyIfItsRequestFails() {
    relay.run(
        () -> {
          for (int id = 1; id <= 2; id++) {
            relay.tap().delivered("api-1", id, false);
          }
          relay.tap().completed("api-1", 1);
          relay.tap().failed("api-1", 2);
        });

    assertThat(activity.receiversOf(List.of(1, 2))).isEmpty();
    assertThat(activity.completed(List.of(1))).isFalse();
    assertThat(activity.completed(List.of(2))).isTrue();
  }
}
