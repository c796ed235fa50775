package dev.harrier.harness.fault.store;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.StackFault;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.store.redis.RedisDatabase;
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
  public FaultResult inject(Injection injection) throws InterruptedException {
    String pattern =
        Objects.requireNonNull(injection.instances().subject().file().presence()).keys();
    long fleet = injection.instances().all().stream().filter(Instance::running).count();
    try (Jedis redis = RedisDatabase.in(injection.brokers().sandbox()).connect()) {
      if (!Poll.until(() -> keys(redis, pattern).size() >= fleet, injection.aimWithin())) {
        return FaultResult.miss("fewer keys than instances match " + pattern);
      }
      Set<String> keys = keys(redis, pattern);
      long expired;
      try (Transaction all = redis.multi()) {
        keys.forEach(key -> all.pexpireAt(key, 1));
        expired = all.exec().stream().filter(Long.valueOf(1)::equals).count();
      }
      long since = injection.now();
      injection.landed(since);
      injection.expectAllToResume(since);
      boolean listed =
          Poll.until(() -> keys(redis, pattern).size() >= fleet, injection.terms().patience());
      injection.record(new Event.Relisted(injection.number(), listed, injection.now() - since));
      return new FaultResult(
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
