package dev.harrier.fleet.control;

import dev.harrier.consumer.Identity;
import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.presence.RedisRoster;
import dev.harrier.consumer.internal.presence.RedisRoster.LastHeard;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the instances that have dropped out of presence without stopping. */
final class SilentInstances {
  /** How long one is shown once the rest of its group has gone on without it. */
  private static final Duration OUTLIVED_BY_GROUP = Duration.ofMinutes(1);

  /** How long a group that has gone silent whole is shown, once other groups have gone on. */
  private static final Duration OUTLIVED_BY_FLEET = Duration.ofHours(1);

  private record Name(String group, String instance) {
    static Name of(Identity identity) {
      return new Name(identity.group(), identity.instance());
    }
  }

  private SilentInstances() {}

  static List<FleetStatus.Silent> find(RedisRoster roster, Snapshot now) {
    List<LastHeard> heard =
        roster.lastHeard().stream().sorted(Comparator.comparing(LastHeard::time)).toList();
    Map<Name, LastHeard> gone = new HashMap<>();
    Map<String, LastHeard> newest = new HashMap<>();
    for (LastHeard each : heard) {
      gone.put(new Name(each.group(), each.instance()), each);
      newest.put(each.group(), each);
    }
    now.instances().forEach(each -> gone.remove(Name.of(each.presence().identity())));
    gone.values()
        .removeIf(
            each ->
                each.time()
                        .plus(OUTLIVED_BY_GROUP)
                        .isBefore(newest.getOrDefault(each.group(), each).time())
                    || each.time()
                        .plus(OUTLIVED_BY_FLEET)
                        .isBefore(heard.get(heard.size() - 1).time()));
    if (!gone.isEmpty()) {
      // One may have started since the snapshot.
      roster.instances().forEach(each -> gone.remove(Name.of(each.identity())));
      // A consumer of the first release leaves its name in the roster even when it stops cleanly.
      Map<Name, State> last = new HashMap<>();
      roster
          .audit(Fleet.EVENTS_SEARCHED)
          .forEach(each -> last.put(Name.of(each.identity()), each.to()));
      gone.keySet().removeIf(name -> last.get(name) == State.STOPPED);
    }
    return gone.values().stream()
        .sorted(Comparator.comparing(LastHeard::instance))
        .map(
            each ->
                new FleetStatus.Silent(each.instance(), each.group(), each.time().toEpochMilli()))
        .toList();
  }
}
