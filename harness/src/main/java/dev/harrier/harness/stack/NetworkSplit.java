package dev.harrier.harness.stack;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The shape of a partition in a cluster of three. Nodes are indexes from 0.
 *
 * @param node the node that is cut off
 * @param from the nodes that it is cut off from. If that is one, the third is a bridge.
 */
public record NetworkSplit(int node, List<Integer> from, Direction direction) {
  public static final int NODES = 3;

  /** Which traffic of the cut-off node is lost. */
  public enum Direction {
    BOTH,
    INBOUND,
    OUTBOUND
  }

  /** One direction between two nodes. */
  public record Route(int sender, int receiver) {
    @Override
    public String toString() {
      return "from node " + (sender + 1) + " to node " + (receiver + 1);
    }
  }

  public NetworkSplit {
    from = List.copyOf(from);
  }

  /** Cuts a node off from both others. */
  public static NetworkSplit isolate(int node, Direction direction) {
    return new NetworkSplit(node, othersThan(node), direction);
  }

  public static List<Integer> othersThan(int node) {
    return IntStream.range(0, NODES).filter(other -> other != node).boxed().toList();
  }

  public Set<Route> blocked() {
    List<Route> routes = new ArrayList<>();
    for (int peer : from) {
      if (direction != Direction.INBOUND) {
        routes.add(new Route(node, peer));
      }
      if (direction != Direction.OUTBOUND) {
        routes.add(new Route(peer, node));
      }
    }
    return Set.copyOf(routes);
  }

  /** The nodes that are sure to reach whichever node leads a majority: the bridge, or the rest. */
  public List<Integer> majority() {
    List<Integer> bridge = othersThan(node).stream().filter(each -> !from.contains(each)).toList();
    return bridge.isEmpty() ? from : bridge;
  }
}
