package dev.harrier.harness.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import dev.harrier.harness.stack.NetworkSplit.Direction;
import dev.harrier.harness.stack.PartitionControl.Partition;
import dev.harrier.harness.stack.launch.Stacks;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What a three-node stack that Harrier controls must do, whatever it runs on. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class BrokerControlContract {
  Stack stack;
  BrokerControl broker;
  Sandbox sandbox;

  abstract StackKind kind();

  @BeforeAll
  void start(@TempDir Path logs) {
    stack =
        Stacks.start(
            StackContract.request(kind(), logs)
                .withNodes(3)
                .withBrokerConfig(Map.of("channel_max", "77", "consumer_timeout", "500"))
                .withPlugins(Set.of("rabbitmq_consistent_hash_exchange")),
            line -> {});
    broker = stack.broker().orElseThrow();
  }

  @AfterAll
  void stop() {
    if (stack != null) {
      stack.close();
    }
  }

  @BeforeEach
  void openSandbox() {
    IntStream.range(0, 3).forEach(node -> broker.node(node).start());
    sandbox = stack.openSandbox();
  }

  @AfterEach
  void askedFaultsAreNoProblems() {
    sandbox.close();
    assertThat(stack.problems()).isEmpty();
  }

  @Test
  void everyNodeHasTheRequestedSettingsAndPlugins() throws Exception {
    assertThat(stack.info().nodes()).isEqualTo(3);
    for (int node = 0; node < 3; node++) {
      try (Connection connection = connect(node)) {
        assertThat(connection.getChannelMax()).isEqualTo(77);
        connection.createChannel().exchangeDeclare("hashed", "x-consistent-hash");
        assertThat(sandbox.connections()).hasSize(1);
      }
      await().until(() -> sandbox.connections().isEmpty());
    }
  }

  @Test
  void aQuorumQueueOutlivesItsLeaderAndNodesComeBackAtTheirAddresses() throws Exception {
    try (Connection connection = connect(0)) {
      Channel channel = connection.createChannel();
      channel.queueDeclare("work", true, false, false, StackContract.QUORUM);
      StackContract.publish(channel, "work", 10);
    }
    assertThat(stack.management().get("queues/{}/work", sandbox.vhost()).path("members"))
        .hasSize(3);

    for (Consumer<ServerControl> end :
        List.<Consumer<ServerControl>>of(ServerControl::kill, ServerControl::stop)) {
      int leader = broker.leaderOf(sandbox, "work");
      try (ToxicProxy proxy =
              stack.toxiproxy().orElseThrow().open(sandbox.amqpNodes().get(leader));
          Sandbox unreplicated = stack.openSandbox()) {
        try (Connection connection =
            unreplicated.connectionFactory(proxy.address()).newConnection()) {
          Channel channel = connection.createChannel();
          channel.queueDeclare("classic", true, false, false, null);
          StackContract.publish(channel, "classic", 1);
        }

        end.accept(broker.node(leader));

        assertThatThrownBy(() -> connect(leader)).isInstanceOf(IOException.class);
        await()
            .atMost(Duration.ofSeconds(30))
            .ignoreException(StackException.class)
            .until(() -> broker.leaderOf(sandbox, "work") != leader);
        assertThat(sandbox.queues()).extracting(QueueState::ready).containsExactly(10L);
        assertThatThrownBy(unreplicated::queues)
            .as("a queue that is down must not pass for absent")
            .isInstanceOf(StackException.class);

        broker.node(leader).start();
        assertThat(unreplicated.queues()).extracting(QueueState::ready).containsExactly(1L);
        connect(leader).close();
        sandbox.connectionFactory(proxy.address()).newConnection().close();
        assertThat(sandbox.queues()).extracting(QueueState::ready).containsExactly(10L);
      }
    }
  }

  @Test
  void aPausedNodeAnswersOnlyOnceResumedAndItsQueuesDoNotPassForEmpty() throws Exception {
    try (Connection connection = connect(2)) {
      Channel channel = connection.createChannel();
      channel.queueDeclare("classic", true, false, false, null);
      assertThat(broker.leaderOf(sandbox, "classic")).isEqualTo(2);
      StackContract.publish(channel, "classic", 1);

      broker.node(2).pause();
      var queues = CompletableFuture.supplyAsync(sandbox::queues);
      try {
        assertThatThrownBy(() -> queues.get(500, TimeUnit.MILLISECONDS))
            .isInstanceOf(TimeoutException.class);
      } finally {
        broker.node(2).resume();
      }

      assertThat(queues.get()).extracting(QueueState::ready).containsExactly(1L);
    }
  }

  @Test
  void aPartitionSilencesJustItsRoutesAndHeals() {
    for (NetworkSplit split :
        List.of(
            NetworkSplit.isolate(0, Direction.BOTH),
            NetworkSplit.isolate(1, Direction.INBOUND),
            NetworkSplit.isolate(2, Direction.OUTBOUND),
            new NetworkSplit(0, List.of(1), Direction.BOTH))) {
      Partition partition = broker.partitions().open(split).orElseThrow();
      try {
        assertThat(broker.partitions().open(split)).as("a second at once").isEmpty();
        partition.cut();

        assertThat(partition.silentRoutes()).isEqualTo(split.blocked());
        assertThat(sandbox.majorityNodes()).doesNotContain(sandbox.amqpNodes().get(split.node()));
        assertThatThrownBy(sandbox::queues).hasMessageContaining("partitioned");
      } finally {
        assertThat(partition.heal()).isEmpty();
      }
      assertThat(sandbox.queues()).isEmpty();
      assertThat(sandbox.majorityNodes()).isEqualTo(sandbox.amqpNodes());
    }
  }

  @Test
  void aClientOfACutOffNodeStaysConnectedAndIsConfirmedOnlyAfterTheHealing() throws Exception {
    try (Connection connection = connect(1)) {
      Channel channel = connection.createChannel();
      channel.queueDeclare("work", true, false, false, StackContract.QUORUM);
      String subscription = channel.basicConsume("work", false, (tag, delivery) -> {}, tag -> {});
      try (Connection idle = connect(2)) {
        idle.createChannel();
        assertThat(broker.partitions().consumerNodes(sandbox)).containsExactly(1);
      }
      channel.basicCancel(subscription);
      assertThat(broker.partitions().handOverQueues(sandbox, 1)).isTrue();
      assertThat(broker.leaderOf(sandbox, "work")).isNotEqualTo(1);
      StackContract.publish(channel, "work", 1);

      Partition partition =
          broker.partitions().open(NetworkSplit.isolate(1, Direction.BOTH)).orElseThrow();
      try {
        partition.cut();
        channel.basicPublish("", "work", null, new byte[1]);
        assertThatThrownBy(() -> channel.waitForConfirms(500)).isInstanceOf(TimeoutException.class);
        connect(1).close();
      } finally {
        partition.heal();
      }

      assertThat(channel.waitForConfirms(30_000)).isTrue();
      assertThat(sandbox.queues()).extracting(QueueState::total).containsExactly(2L);
    }
  }

  @Test
  void aMemoryAlarmBlocksPublishersUntilItIsCleared() throws Exception {
    try (Connection connection = connect(1)) {
      AtomicBoolean blocked = new AtomicBoolean();
      connection.addBlockedListener(reason -> blocked.set(true), () -> blocked.set(false));
      Channel channel = connection.createChannel();

      broker.memoryAlarm(true);
      try {
        await()
            .until(
                () -> {
                  channel.basicPublish("", "nowhere", null, new byte[1]);
                  return blocked.get();
                });
        assertThat(stack.problems()).isEmpty();
      } finally {
        broker.memoryAlarm(false);
      }

      await().untilFalse(blocked);
    }
  }

  @Test
  void aShortConsumerTimeoutIsEnforcedPromptly() throws Exception {
    try (Connection connection = connect(0)) {
      Channel channel = connection.createChannel();
      channel.queueDeclare("held", true, false, false, Map.of("x-queue-type", "quorum"));
      StackContract.publish(channel, "held", 1);
      AtomicBoolean cancelled = new AtomicBoolean();

      channel.basicConsume("held", false, (tag, delivery) -> {}, tag -> cancelled.set(true));

      if (new Series(4, 3).isNewerThan(stack.info().rabbitmq())) {
        await().until(() -> !channel.isOpen());
        assertThat(channel.getCloseReason()).hasMessageContaining("timed out");
      } else {
        await().untilTrue(cancelled);
      }
    }
  }

  @Test
  void aChangedPasswordRefusesOnlyNewConnectionsWithTheOldOne() throws Exception {
    try (Connection old = connect(0)) {
      ConnectionFactory following = sandbox.connectionFactory();
      ConnectionFactory stale = sandbox.connectionFactory();
      stale.setPassword(sandbox.password());
      sandbox.rotatePassword();

      assertThatThrownBy(stale::newConnection).hasMessageContaining("ACCESS_REFUSED");
      following.newConnection().close();
      assertThat(old.createChannel().isOpen()).isTrue();
    }
  }

  private Connection connect(int node) throws Exception {
    return sandbox.connectionFactory(sandbox.amqpNodes().get(node).address()).newConnection();
  }
}
