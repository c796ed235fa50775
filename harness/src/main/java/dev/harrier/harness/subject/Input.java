package dev.harrier.harness.subject;

import dev.harrier.harness.input.Names;
import java.util.List;

/**
 * One way in for the load: a queue with its route, and the messages that it takes.
 *
 * @param statedKeys the keys of {@code topology} that the file itself gives, and no default does
 */
public record Input(TopologySpec topology, MessageSpec messages, List<String> statedKeys) {
  public String queue() {
    return topology.queue();
  }

  public boolean states(String key) {
    return statedKeys.stream().anyMatch(each -> Names.same(each, key));
  }

  /** With the queue and the route that the team's own producer showed. */
  public Input with(TopologySpec sampled) {
    return new Input(sampled, messages, statedKeys);
  }
}
