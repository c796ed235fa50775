package dev.harrier.harness.fault.broker;

import dev.harrier.harness.input.Names;
import dev.harrier.harness.stack.NetworkSplit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The node that a partition cuts off: {@code leader}, {@code follower}, {@code consumer} or 1-3.
 */
public record PartitionedNode(String name) {
  public static PartitionedNode parse(String text) {
    return Stream.of("leader", "follower", "consumer", "1", "2", "3")
        .filter(known -> Names.same(text.strip(), known))
        .findFirst()
        .map(PartitionedNode::new)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "the node to cut off is \"leader\", \"follower\", \"consumer\", 1, 2 or 3."));
  }

  boolean isConsumers() {
    return name.equals("consumer");
  }

  /** Its index. Of several that fit, a follower with a consumer is taken first. */
  Optional<Integer> choose(int leader, List<Integer> withConsumers) {
    List<Integer> followers = NetworkSplit.othersThan(leader);
    Optional<Integer> both = followers.stream().filter(withConsumers::contains).findFirst();
    return switch (name) {
      case "leader" -> Optional.of(leader);
      case "follower" -> Optional.of(both.orElse(followers.get(0)));
      case "consumer" -> both.or(() -> withConsumers.stream().findFirst());
      default -> Optional.of(Integer.parseInt(name) - 1);
    };
  }

  String describe() {
    return switch (name) {
      case "leader" -> "the leader";
      case "follower" -> "a follower";
      case "consumer" -> "a consumer's node";
      default -> "node " + name;
    };
  }

  @Override
  public String toString() {
    return name;
  }
}
