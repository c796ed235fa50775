package dev.harrier.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.State;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.StackKind;
import dev.harrier.harness.stack.store.redis.SentinelSpace;
import dev.harrier.harness.stack.store.redis.SentinelStore;
import java.time.Duration;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class OnSentinelIT {
  @Test
  void theToolAndItsConsumersFollowAFailover() throws Exception {
    Assumptions.assumeFalse(Rig.stack().info().kind() == StackKind.DOCKER);
    try (Sandbox sandbox = Rig.stack().openSandbox(SentinelStore.ID)) {
      SentinelSpace space = sandbox.space(SentinelSpace.class);
      try (Rig rig =
          new Rig(space.placeholders(space.endpoint().address()).get("redis.sentinel.url"))) {
        QueueConsumer one = rig.start("one", "1");
        rig.start("two", "1");
        rig.ok("offline one --reason before");

        space.group().failOver(Duration.ofSeconds(1));

        assertThat(rig.run("status").text()).contains("instances may be missing");
        assertThat(one.state()).isEqualTo(State.OFFLINE);
        rig.ok("online one --reason after");
        assertThat(one.state()).isEqualTo(State.ONLINE);
        assertThat(rig.ok("audit")).contains("before", "after");
      }
    }
  }
}
