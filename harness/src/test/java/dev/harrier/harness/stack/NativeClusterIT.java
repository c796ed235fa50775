package dev.harrier.harness.stack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.effect.EffectSource;
import dev.harrier.harness.ledger.Ledgers;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.Subjects;
import dev.harrier.harness.wire.Relay;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

@EnabledIf("dev.harrier.harness.stack.StackContract#nativeIsOwed")
class NativeClusterIT extends BrokerControlContract {
  @Override
  StackKind kind() {
    return StackKind.NATIVE;
  }

  @Test
  void nothingListensBeyondLoopback(@TempDir Path scratch) throws Exception {
    stack.postgres();
    Subject subject = Subjects.with("effects: {source: http}");
    try (Sandbox own = stack.openSandbox();
        Relay relay =
            new Relay(
                new Ledgers(true, Map.of()).write(),
                (properties, body) -> -1,
                stack.toxiproxy().orElse(null));
        EffectSource endpoint = EffectSource.open(subject, own, scratch, List::of)) {
      relay.brokerLink("consumer-1", own.amqpNodes());

      // AMQP, management, distribution, probe and relay for each node; epmd, Redis, PostgreSQL,
      // Toxiproxy and the endpoint.
      assertThat(Listeners.ofThisFamily())
          .hasSizeGreaterThanOrEqualTo(3 * 5 + 5)
          .allMatch(Listeners::isLoopback);
    }
  }
}
