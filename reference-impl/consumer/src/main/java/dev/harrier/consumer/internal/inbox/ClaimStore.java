package dev.harrier.consumer.internal.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.consumer.ClaimHandler;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.redis.Keys;
import dev.harrier.consumer.internal.redis.NotReadyException;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.redis.Script;
import dev.harrier.consumer.internal.support.Backoff;
import dev.harrier.consumer.internal.support.Threads;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.Protocol.Command;

/** Lets one consumer at a time run a message, under a lease that outlives a crash only briefly. */
final class ClaimStore implements DirectStore<ClaimHandler> {
  private static final Logger LOG = LoggerFactory.getLogger(ClaimStore.class);
  private static final Script CLAIM = Script.beside(ClaimStore.class, "claim.lua");
  private static final String DONE = "done";

  private final Redis redis;
  private final EvictionCheck eviction;
  private final InboxScope scope;
  private final Duration lease;
  private final String prefix;
  private final Set<Claim> held = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService renewer =
      Executors.newSingleThreadScheduledExecutor(Threads.named("leases"));

  private volatile @Nullable String outage;
  private volatile boolean closed;

  /** It is renewed for as long as its handler runs, even past the handler's timeout. */
  private record Claim(String key, String token) {}

  ClaimStore(Redis redis, InboxScope scope, Duration lease) {
    this.redis = redis;
    this.scope = scope;
    this.lease = lease;
    eviction = new EvictionCheck(redis);
    prefix = Keys.claims(scope.group());
    Threads.repeat(renewer, lease.dividedBy(4), this::renew);
  }

  @Override
  public Outcome process(ClaimHandler handler, Message message, HandlerTimer timer)
      throws Exception {
    String key = prefix + message.id();
    eviction.require(key);
    Claim claim = new Claim(key, UUID.randomUUID().toString());
    Object holder = take(claim);
    if (!holder.equals(claim.token())) {
      return holder.equals(DONE)
          ? Outcome.Plain.DUPLICATE
          : new Outcome.ClaimedElsewhere(scope.handlerTimeout().plus(lease));
    }
    try {
      String idempotencyKey = UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).toString();
      timer.time(
          () -> {
            handler.handle(message, idempotencyKey);
            return message;
          });
    } catch (Exception | Error e) {
      held.remove(claim);
      act("release", claim);
      throw e;
    }
    try {
      complete(claim);
    } finally {
      outage = null;
      held.remove(claim);
    }
    return Outcome.Plain.APPLIED;
  }

  /**
   * Returns what the claim's key holds. The replicas must have a new claim before its handler runs,
   * and a finished message's record before its duplicate is acknowledged.
   */
  private Object take(Claim claim) {
    boolean taken = false;
    held.add(claim); // The lease is renewed during the wait for replicas too.
    try {
      Object holder =
          redis.callReplicated(
              claim.key(),
              jedis -> CLAIM.run(jedis, List.of(claim.key()), arguments("take", claim)),
              found ->
                  found.equals(claim.token()) || found.equals(DONE)
                      ? Optional.of(claim.key())
                      : Optional.empty());
      taken = holder.equals(claim.token());
      return holder;
    } catch (NotReadyException e) {
      act("release", claim); // Otherwise the next attempt would wait out this one's lease.
      throw e;
    } finally {
      if (!taken) {
        held.remove(claim);
      }
    }
  }

  /** The effect has happened, so this waits for Redis rather than let the handler run again. */
  private void complete(Claim claim) {
    Backoff backoff = new Backoff();
    while (true) {
      try {
        String millis = Long.toString(scope.retention().toMillis());
        redis.callReplicated(
            claim.key(),
            jedis -> jedis.sendCommand(Command.SET, claim.key(), DONE, "PX", millis),
            reply -> Optional.of(claim.key()));
        return;
      } catch (UnavailableException e) {
        outage = e.getMessage();
        LOG.warn("An effect happened and its record has to wait: {}", e.getMessage());
        if (!Threads.sleep(backoff.next())) {
          throw e;
        }
      }
    }
  }

  private void renew() {
    if (closed && held.isEmpty()) {
      renewer.shutdown();
    }
    // A silent server costs one timeout in each round, and a cluster's other servers no lease.
    Set<String> failed = new HashSet<>();
    for (Claim claim : held) {
      String server = "";
      try {
        server = redis.serverOf(claim.key());
        if (!failed.contains(server)) {
          act("renew", claim);
        }
      } catch (UnavailableException e) {
        if (failed.add(server)) {
          LOG.warn("Leases were not renewed: {}", e.getMessage());
        }
      }
    }
  }

  private void act(String action, Claim claim) {
    redis.run(CLAIM, List.of(claim.key()), arguments(action, claim));
  }

  private List<String> arguments(String action, Claim claim) {
    return List.of(action, claim.token(), Long.toString(lease.toMillis()));
  }

  @Override
  public boolean isRecorded(String id) {
    String key = prefix + id;
    return redis.callReplicated(
        key,
        jedis -> DONE.equals(jedis.get(key)),
        done -> done ? Optional.of(key) : Optional.empty());
  }

  @Override
  public void verify() {
    eviction.require(prefix);
    List<String> arguments = arguments("release", new Claim(prefix, "none"));
    redis.callReplicated(
        prefix,
        jedis -> CLAIM.run(jedis, List.of(prefix), arguments),
        reply -> Optional.of(prefix));
  }

  @Override
  public Optional<String> outage() {
    return Optional.ofNullable(outage);
  }

  /** A handler that ignored its interrupt keeps its claim until it returns. */
  @Override
  public void close() {
    closed = true;
    if (held.isEmpty()) {
      renewer.shutdownNow();
    }
  }
}
