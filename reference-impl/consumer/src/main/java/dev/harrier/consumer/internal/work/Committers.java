package dev.harrier.consumer.internal.work;

import dev.harrier.consumer.internal.inbox.StagingStore;
import java.util.HashMap;
import java.util.Map;

/**
 * One broker's committers. Consumers that stage their effects in the same inbox get the same one,
 * so that they share script calls. Thread-safe.
 */
public final class Committers {
  private final Map<Object, Committer> running = new HashMap<>();
  private final Map<Committer, Integer> users = new HashMap<>();

  synchronized Committer acquire(HandlerConfig<?> handling) {
    Object key = handling.store() instanceof StagingStore ? handling.scope() : handling.store();
    Committer committer = running.computeIfAbsent(key, unused -> new Committer());
    users.merge(committer, 1, Integer::sum);
    return committer;
  }

  /** The last user's release ends the committer's thread. */
  synchronized void release(Committer committer) {
    if (users.merge(committer, -1, Integer::sum) == 0) {
      users.remove(committer);
      running.values().remove(committer);
      committer.stop();
    }
  }
}
