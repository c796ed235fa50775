package dev.harrier.fleet.control;

import java.util.Map;
import java.util.Optional;

/**
 * A group's canary, as Redis keeps it. A stored format: only add to it.
 *
 * @param floor how many instances consumed before it began
 */
record Rollout(String group, String version, int floor) {
  static Optional<Rollout> read(Fleet fleet, String group) {
    Map<String, String> fields = fleet.redis().call(jedis -> jedis.hgetAll(key(group)));
    return Optional.ofNullable(fields.get("version"))
        .map(
            version ->
                new Rollout(group, version, Integer.parseInt(fields.getOrDefault("floor", "1"))));
  }

  void write(Fleet fleet) {
    fleet
        .redis()
        .call(jedis -> jedis.hset(key(group), Map.of("version", version, "floor", "" + floor)));
  }

  boolean includes(Instance instance) {
    return instance.version().equals(version);
  }

  private static String key(String group) {
    return "harrier:canary:v1:" + group;
  }
}
