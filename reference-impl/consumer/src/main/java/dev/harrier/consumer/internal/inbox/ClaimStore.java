package dev.harrier.consumer.internal.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.consumer.ClaimHandler;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.redis.Keys;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.redis.Script;
import dev.harrier.consumer.internal.support.Backoff;
import dev.harrier.consumer.internal.support.Threads;
import java.time.Duration;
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
    eviction.require();
    String key = prefix + message.id();
    Claim claim = new Claim(key, UUID.randomUUID().toString());
    Object holder = act("take", claim);
    if (!holder.equals(claim.token())) {
      return holder.equals(DONE)
          ? Outcome.Plain.DUPLICATE
          : new Outcome.ClaimedElsewhere(scope.handlerTimeout().plus(lease));
    }
    held.add(claim);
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

  /** The effect has happened, so this waits for Redis rather than let the handler run again. */
  private void complete(Claim claim) {
    Backoff backoff = new Backoff();
    while (true) {
      try {
        String millis = Long.toString(scope.retention().toMillis());
        redis.call(jedis -> jedis.sendCommand(Command.SET, claim.key(), DONE, "PX", millis));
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
    try {
      for (Claim claim : held) {
        act("renew", claim);
      }
    } catch (UnavailableException e) {
      LOG.warn("Leases were not renewed: {}", e.getMessage());
    }
  }

  private Object act(String action, Claim claim) {
    return redis.run(
        CLAIM,
        List.of(claim.key()),
        List.of(action, claim.token(), Long.toString(lease.toMillis())));
  }

  @Override
  public boolean isRecorded(String id) {
    return redis.call(jedis -> DONE.equals(jedis.get(prefix + id)));
  }

  @Override
  public void verify() {
    eviction.require();
    act("release", new Claim(prefix, "none"));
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
