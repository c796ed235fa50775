package dev.harrier.harness.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.launch.Stacks;
import dev.harrier.harness.stack.store.redis.RedisDatabase;
import dev.harrier.harness.stack.store.redis.SentinelGroup;
import dev.harrier.harness.stack.store.redis.SentinelSpace;
import dev.harrier.harness.stack.store.redis.SentinelStore;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

@Tag("slow")
class SentinelFailoverIT {
  @AutoClose
  private static final Stack STACK =
      Stacks.start(
          StackRequest.of(Path.of("target", "stacks", "sentinel"))
              .withKind(StackKind.NATIVE)
              .withSetting("harrier.toxiproxy", "off"),
          line -> {});

  @Test
  void eachFailoverLosesExactlyTheWritesOfItsLag() throws Exception {
    try (Sandbox sandbox = STACK.openSandbox(SentinelStore.ID)) {
      RedisDatabase space = RedisDatabase.in(sandbox);
      for (String round : new String[] {"first", "second"}) {
        FutureTask<SentinelGroup.Failover> failover;
        try (Jedis old = space.connect()) {
          old.rpush("list", round);
          assertThat(old.waitReplicas(1, 1000)).isOne();
          failover = begin(sandbox, old);
          old.rpush("list", "lost");
        }
        assertThat(failover.get().lostWrites()).isOne();
      }

      STACK.store(SentinelStore.ID).kill();
      STACK.store(SentinelStore.ID).start();
      try (Jedis primary = space.connect()) {
        assertThat(primary.lrange("list", 0, -1)).containsExactly("first", "second");
      }
      assertThat(STACK.problems()).isEmpty();
    }
  }

  /** Returns once the lag has begun. */
  private static FutureTask<SentinelGroup.Failover> begin(Sandbox sandbox, Jedis primary)
      throws InterruptedException {
    SentinelGroup group = sandbox.space(SentinelSpace.class).group();
    FutureTask<SentinelGroup.Failover> failover =
        new FutureTask<>(() -> group.failOver(Duration.ofSeconds(1)));
    Thread thread = new Thread(failover);
    thread.start();
    assertThat(
            Poll.until(
                () ->
                    primary.info("replication").contains("connected_slaves:0")
                        && thread.getState() == Thread.State.TIMED_WAITING,
                Duration.ofSeconds(10)))
        .isTrue();
    return failover;
  }

  @Test
  void aSubjectMayAskTheSentinelsAndNotCommandThem() {
    try (Sandbox sandbox = STACK.openSandbox(SentinelStore.ID)) {
      InetSocketAddress address = sandbox.space(SentinelSpace.class).endpoint().address();
      try (Jedis sentinel = new Jedis(address.getHostString(), address.getPort())) {
        assertThat(sentinel.sentinelMasters()).hasSize(1);
        assertThat(sentinel.sentinelReplicas("harrier")).hasSize(1);
        assertThatThrownBy(() -> sentinel.sentinelFailover("harrier"))
            .hasMessageContaining("NOPERM");
      }
    }
  }
}
