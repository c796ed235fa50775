package dev.harrier.harness.stack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.effect.EffectSource;
import dev.harrier.harness.ledger.Ledgers;
import dev.harrier.harness.process.Port;
import dev.harrier.harness.stack.store.postgres.PostgresStore;
import dev.harrier.harness.subject.Placeholders;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.Subjects;
import dev.harrier.harness.wire.Relay;
import dev.harrier.harness.wire.amqp.BrokerLink;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

@EnabledIf("dev.harrier.harness.stack.StackContract#nativeIsOwed")
@Tag("slow")
class NativeClusterIT extends BrokerControlContract {
  @Override
  StackKind kind() {
    return StackKind.NATIVE;
  }

  @Test
  void eachInstanceIsToldOfEveryNodeAndOfAnotherOneFirst() {
    try (Sandbox own = stack.openSandbox()) {
      Map<String, String> values =
          Placeholders.servers(
              List.of(own), 1, node -> Port.loopback(own.amqpNodes().indexOf(node) + 1));

      assertThat(values).containsEntry("amqp.addresses", "127.0.0.1:2,127.0.0.1:3,127.0.0.1:1");
      assertThat(values.get("amqp.urls"))
          .startsWith(values.get("amqp.url") + ",")
          .contains(":1/", ":2/", ":3/");
    }
  }

  @Test
  void nothingListensBeyondLoopback(@TempDir Path scratch) throws Exception {
    stack.store(PostgresStore.ID);
    Subject subject = Subjects.with("effects: {source: http}");
    try (Sandbox own = stack.openSandbox();
        Relay relay =
            new Relay(
                new Ledgers(true, Map.of()).write(),
                (properties, body) -> -1,
                stack.toxiproxy().orElse(null));
        EffectSource endpoint = subject.openEffects(own, scratch, List::of).get(0)) {
      BrokerLink.open(relay, "consumer-1", own.amqpNodes());

      // AMQP, management, distribution, probe and relay for each node; epmd, Redis, PostgreSQL,
      // Toxiproxy and the endpoint.
      assertThat(Listeners.ofThisFamily())
          .hasSizeGreaterThanOrEqualTo(3 * 5 + 5)
          .allMatch(Listeners::isLoopback);
    }
  }
}
