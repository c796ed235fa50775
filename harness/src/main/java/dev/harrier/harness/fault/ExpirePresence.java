package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.subject.Subject;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Transaction;
import redis.clients.jedis.params.ScanParams;
import redis.clients.jedis.resps.ScanResult;

/** Expires every instance's presence key in one transaction, and watches for their return. */
record ExpirePresence() implements StackFault {
  @Override
  public String target() {
    return "all presence keys";
  }

  @Override
  public Optional<String> missingFrom(Subject subject) {
    return subject.file().presence() == null
        ? Optional.of("The subject names no presence keys.")
        : Optional.empty();
  }

  @Override
  public Mark strike(Stage stage, Attempt attempt) throws InterruptedException {
    String pattern = Objects.requireNonNull(stage.subject().file().presence()).keys();
    long fleet = stage.instances().all().stream().filter(Instance::running).count();
    try (Jedis redis = stage.sandbox().redis().connect()) {
      if (!Poll.until(() -> keys(redis, pattern).size() >= fleet, attempt.aimWithin())) {
        return Mark.miss("fewer keys than instances match " + pattern);
      }
      Set<String> keys = keys(redis, pattern);
      long expired;
      try (Transaction all = redis.multi()) {
        keys.forEach(key -> all.pexpireAt(key, 1));
        expired = all.exec().stream().filter(Long.valueOf(1)::equals).count();
      }
      long since = attempt.now();
      attempt.record(new Event.FaultLanded(attempt.number(), since));
      attempt.expectAllToResume(since);
      boolean listed = Poll.until(() -> keys(redis, pattern).size() >= fleet, stage.patience());
      attempt.record(new Event.Relisted(attempt.number(), listed, attempt.now() - since));
      return new Mark(
          expired >= fleet, expired + " keys of " + fleet + " instances expired at once");
    }
  }

  private static Set<String> keys(Jedis redis, String pattern) {
    Set<String> keys = new HashSet<>();
    String cursor = ScanParams.SCAN_POINTER_START;
    do {
      ScanResult<String> page = redis.scan(cursor, new ScanParams().match(pattern).count(10_000));
      keys.addAll(page.getResult());
      cursor = page.getCursor();
    } while (!cursor.equals(ScanParams.SCAN_POINTER_START));
    return keys;
  }
}
