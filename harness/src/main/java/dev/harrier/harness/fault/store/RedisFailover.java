package dev.harrier.harness.fault.store;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.StackFault;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.stack.store.redis.SentinelGroup;
import dev.harrier.harness.stack.store.redis.SentinelSpace;
import dev.harrier.harness.stack.store.redis.SentinelStore;
import dev.harrier.harness.subject.Subject;
import java.time.Duration;
import java.util.Optional;

/**
 * Kills a Redis primary whose replica is behind, and lets the Sentinels promote that replica.
 *
 * @param lag how long the replica gets nothing before the kill. The default outlasts the usual
 *     timeouts of {@code WAIT}, so that a subject which ignores its answer is caught too.
 */
record RedisFailover(@Default("3s") Duration lag) implements StackFault {
  RedisFailover {
    if (lag.toMillis() < 100 || lag.compareTo(Duration.ofMinutes(1)) > 0) {
      throw new InvalidKey("lag", "must be from 100ms to 1m.");
    }
  }

  @Override
  public String target() {
    return "Redis's primary";
  }

  @Override
  public Optional<String> missingFrom(Subject subject) {
    return subject.stores().stream().anyMatch(SentinelStore.class::isInstance)
        ? Optional.empty()
        : Optional.of("The subject does not take ${redis.sentinel.url}.");
  }

  @Override
  public FaultResult inject(Injection injection) throws InterruptedException {
    SentinelGroup redis = injection.brokers().sandbox().space(SentinelSpace.class).group();
    if (!injection.awaitTraffic()) {
      return FaultResult.NOTHING_FLOWING;
    }
    injection.landed(injection.now());
    SentinelGroup.Failover failover = redis.failOver(lag);
    // Until now a subject that waits for a replica was right to finish nothing.
    injection.expectAllToResume(injection.now());
    return failover.lostWrites() == 0
        ? FaultResult.miss("the subject wrote nothing while the replica was behind")
        : FaultResult.hit(
            "%d Sentinels named the replica as primary %d ms after the kill; it lacked %d writes"
                .formatted(
                    failover.sentinels(), failover.promotion().toMillis(), failover.lostWrites()));
  }
}
