package dev.harrier.harness.stack.store.redis;

import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import redis.clients.jedis.Jedis;

/** Three Sentinels, of which two must agree that the primary is down. */
record Sentinels(List<Endpoint> endpoints, String password) {
  static final String MASTER = "harrier";
  static final int COUNT = 3;

  /** So long that neither a busy machine nor another fault causes a failover. */
  static final Duration PATIENT = Duration.ofDays(1);

  private static final String ADMINISTRATOR = "harrier";

  static Sentinels start(Endpoint primary, String password, Store.Launcher launcher) {
    return new Sentinels(
        IntStream.rangeClosed(1, COUNT)
            .mapToObj(
                number ->
                    new SentinelStore(
                        "sentinel-" + number,
                        "Redis Sentinel " + number,
                        (port, unused) -> conf(port, primary, password),
                        List.of("--sentinel")))
            .map(store -> launcher.start(store, at -> answers(at, password)).endpoint())
            .toList(),
        password);
  }

  /**
   * A client needs no password to ask, since many have no setting for one. Changing anything needs
   * the administrator's. After a tied election the next one is twice the failover's timeout away.
   */
  private static String conf(int port, Endpoint primary, String password) {
    return """
        bind 127.0.0.1
        port %1$d
        user default on nopass &* +@all -@admin -publish +role +sentinel|get-master-addr-by-name \
        +sentinel|master +sentinel|masters +sentinel|replicas +sentinel|slaves +sentinel|sentinels
        user %2$s on >%3$s &* +@all
        sentinel sentinel-user %2$s
        sentinel sentinel-pass %3$s
        sentinel monitor %4$s 127.0.0.1 %5$d 2
        sentinel auth-pass %4$s %3$s
        sentinel down-after-milliseconds %4$s %6$d
        sentinel failover-timeout %4$s 2000
        """
        .formatted(
            port, ADMINISTRATOR, password, MASTER, primary.address().getPort(), PATIENT.toMillis());
  }

  private static boolean answers(Endpoint sentinel, String password) {
    return SentinelGroup.holds(() -> ask(sentinel, password, Jedis::ping).equals("PONG"));
  }

  /** Sets how long the primary must be silent before they replace it. */
  void downAfter(Duration silence) {
    Map<String, String> setting = Map.of("down-after-milliseconds", "" + silence.toMillis());
    endpoints.forEach(each -> ask(each, password, jedis -> jedis.sentinelSet(MASTER, setting)));
  }

  /** Whether each names this primary, and knows its replica and the other Sentinels. */
  boolean agreeOn(Endpoint primary) {
    return endpoints.stream()
        .map(each -> ask(each, password, jedis -> jedis.sentinelMaster(MASTER)))
        .allMatch(
            master ->
                String.valueOf(primary.address().getPort()).equals(master.get("port"))
                    && "1".equals(master.get("num-slaves"))
                    && String.valueOf(COUNT - 1).equals(master.get("num-other-sentinels")));
  }

  private static <T> T ask(Endpoint sentinel, String password, Function<Jedis, T> question) {
    try (Jedis jedis = RedisSpace.connect(sentinel.address(), ADMINISTRATOR, password, 0)) {
      return question.apply(jedis);
    }
  }

  /** Leaves out the password. */
  @Override
  public String toString() {
    return endpoints.toString();
  }
}
