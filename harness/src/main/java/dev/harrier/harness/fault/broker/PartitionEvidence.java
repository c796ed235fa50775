package dev.harrier.harness.fault.broker;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.stack.NetworkSplit;
import dev.harrier.harness.stack.NetworkSplit.Route;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Holds what the nodes heard from each other to the partition that was asked for. */
final class PartitionEvidence {
  private PartitionEvidence() {}

  /**
   * @param leader the node that led the work queue at the cut
   * @param silent the routes on which the receiver heard nothing
   */
  static FaultResult of(NetworkSplit split, int leader, Set<Route> silent) {
    String leaked = routesOnlyIn(split.blocked(), silent);
    if (!leaked.isEmpty()) {
      return FaultResult.miss("messages still passed " + leaked);
    }
    String alsoCut = routesOnlyIn(silent, split.blocked());
    if (!alsoCut.isEmpty()) {
      return FaultResult.miss("nothing passed " + alsoCut + " either");
    }
    String node =
        nodes(List.of(split.node())) + (split.node() == leader ? ", the queue's leader," : "");
    String peers = nodes(split.from());
    String heard =
        switch (split.direction()) {
          case BOTH -> node + " heard nothing from " + peers + " and was not heard there";
          case INBOUND -> node + " heard nothing from " + peers + " but was still heard there";
          case OUTBOUND -> node + " was not heard by " + peers + " but still heard from there";
        };
    return FaultResult.hit(
        split.from().size() > 1 ? heard : heard + "; " + nodes(split.majority()) + " reached both");
  }

  static String nodes(List<Integer> indexes) {
    return indexes.stream()
        .map(index -> Integer.toString(index + 1))
        .collect(Collectors.joining(" and ", indexes.size() > 1 ? "nodes " : "node ", ""));
  }

  private static String routesOnlyIn(Set<Route> these, Set<Route> others) {
    return these.stream()
        .filter(route -> !others.contains(route))
        .map(Route::toString)
        .sorted()
        .collect(Collectors.joining(", "));
  }
}
