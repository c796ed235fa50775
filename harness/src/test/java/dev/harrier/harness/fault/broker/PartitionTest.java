package dev.harrier.harness.fault.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.scenario.Scenario;
import dev.harrier.harness.stack.NetworkSplit;
import dev.harrier.harness.stack.NetworkSplit.Direction;
import dev.harrier.harness.stack.NetworkSplit.Route;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PartitionTest {
  @Test
  void itHitsOnlyIfTheNodesHeardExactlyWhatWasLeftOpen() {
    NetworkSplit split = NetworkSplit.isolate(0, Direction.OUTBOUND);
    Route toSecond = new Route(0, 1);
    Route toThird = new Route(0, 2);

    assertThat(PartitionEvidence.of(split, 0, Set.of(toSecond, toThird)))
        .isEqualTo(
            FaultResult.hit(
                "node 1, the queue's leader, was not heard by nodes 2 and 3 but still heard from"
                    + " there"));
    assertThat(PartitionEvidence.of(split, 0, Set.of(toSecond)))
        .isEqualTo(FaultResult.miss("messages still passed from node 1 to node 3"));
    assertThat(PartitionEvidence.of(split, 0, Set.of(toSecond, toThird, new Route(1, 2))))
        .isEqualTo(FaultResult.miss("nothing passed from node 2 to node 3 either"));
  }

  @Test
  void withABridgeOnlyTheBridgeIsSureToReachTheLeader() {
    NetworkSplit split = new NetworkSplit(0, List.of(2), Direction.BOTH);

    assertThat(split.blocked()).containsExactlyInAnyOrder(new Route(0, 2), new Route(2, 0));
    assertThat(split.majority()).containsExactly(1);
    assertThat(PartitionEvidence.of(split, 2, split.blocked()).evidence())
        .endsWith("; node 2 reached both");
  }

  @Test
  void aFollowerWithAConsumerIsChosenFirst() {
    assertThat(PartitionedNode.parse("Follower").choose(0, List.of(0, 2))).contains(2);
    assertThat(PartitionedNode.parse("follower").choose(0, List.of(0))).contains(1);
    assertThat(PartitionedNode.parse("consumer").choose(0, List.of(0, 2))).contains(2);
    assertThat(PartitionedNode.parse("consumer").choose(0, List.of(0))).contains(0);
    assertThat(PartitionedNode.parse("consumer").choose(0, List.of())).isEmpty();
    assertThat(PartitionedNode.parse("3").choose(0, List.of())).contains(2);
  }

  @Test
  void whatCannotWorkIsRefusedAsTheFileIsRead() {
    assertThat(read(3, "lasts: 1s").needsOwnBroker()).isTrue();
    assertThatThrownBy(() -> read(1, "lasts: 1s")).hasMessageContaining("broker: {nodes: 3}");
    assertThatThrownBy(() -> read(3, "lasts: 1s, node: 4")).hasMessageContaining("1, 2 or 3");
    assertThatThrownBy(() -> read(3, "lasts: 100ms, failover: true"))
        .hasMessageContaining("no time to fail over");
  }

  private static Scenario read(int nodes, String keys) {
    String yaml = "name: p\nbroker: {nodes: %d}\nfaults: [{do: partition, %s}]";
    return Scenario.read(Source.of("p.yaml", yaml.formatted(nodes, keys)), List.of());
  }
}
