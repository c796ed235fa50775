package dev.harrier.harness.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

@EnabledIf("dev.harrier.harness.stack.StackContract#nativeIsOwed")
class NativeClusterIT extends BrokerControlContract {
  @Override
  StackKind kind() {
    return StackKind.NATIVE;
  }

  @Test
  void nothingListensBeyondLoopback() throws Exception {
    stack.postgres();

    List<String> listeners = Listeners.ofDescendants();

    // AMQP, management, distribution and probe on each node; epmd, Redis, PostgreSQL, Toxiproxy.
    assertThat(listeners).hasSizeGreaterThanOrEqualTo(3 * 4 + 4).allMatch(Listeners::isLoopback);
  }
}
