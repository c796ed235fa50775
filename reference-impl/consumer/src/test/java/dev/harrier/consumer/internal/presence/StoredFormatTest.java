package dev.harrier.consumer.internal.presence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.AuditEvent;
import dev.harrier.consumer.Identity;
import dev.harrier.consumer.Load;
import dev.harrier.consumer.Presence;
import dev.harrier.consumer.State;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StoredFormatTest {
  @Test
  void theTtlIsJitteredByAFifthEitherWay() {
    assertThat(Stream.of(0.0, 0.5, 1.0).map(Announcer::ttlMillis))
        .containsExactly(2800L, 3500L, 4200L);
  }

  @Test
  void formatOneStaysReadable() {
    Map<String, String> stored =
        Stream.of(
                "format=1 timeMillis=1000 instance=c1 group=g queue=q address=10.0.0.1 pid=7 version=2 queueDepth=3",
                "meanHandlingMicros=4000 cpu=0.5 state=online held=5 applied=6 stalledMillis=8",
                "from=online to=draining reason=deploy operator=ops")
            .flatMap(line -> Stream.of(line.split(" ")))
            .collect(Collectors.toMap(field -> field.split("=")[0], field -> field.split("=")[1]));
    Identity identity = new Identity("c1", "g", "q", "10.0.0.1", 7, "2");
    Load load = new Load(3, Duration.ofMillis(4), 0.5);
    Presence presence =
        new Presence(
            identity,
            State.ONLINE,
            Instant.ofEpochSecond(1),
            load,
            5,
            6,
            Duration.ofMillis(8),
            "c1",
            State.ONLINE,
            0);
    AuditEvent event =
        new AuditEvent(
            Instant.ofEpochSecond(1),
            identity,
            State.ONLINE,
            State.DRAINING,
            "deploy",
            "ops",
            load);

    assertThat(Fields.presence(stored)).isEqualTo(presence);
    assertThat(Fields.event(stored)).isEqualTo(event);
    stored.putAll(Map.of("run", "c1", "goal", "online", "order", "0")); // Optional fields.
    assertThat(Fields.presence(stored)).isEqualTo(presence);
    assertThat(stored)
        .containsAllEntriesOf(Fields.of(presence))
        .containsAllEntriesOf(Fields.of(event));
  }
}
