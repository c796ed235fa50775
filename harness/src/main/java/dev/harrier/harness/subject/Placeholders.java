package dev.harrier.harness.subject;

import dev.harrier.harness.stack.PostgresDatabase;
import java.io.File;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The placeholders of a subject's command and environment. */
final class Placeholders {
  /** Those that a scenario may shorten, and that so need the service's own value as a default. */
  static final Set<String> TIMERS = Set.of(Subject.RETRY_DELAY, Subject.HANDLER_TIMEOUT);

  private static final Map<String, Function<Wiring, String>> WIRED = wired();

  private Placeholders() {}

  static Set<String> names() {
    Set<String> names = new TreeSet<>(WIRED.keySet());
    names.addAll(List.of("java", "harrier.classpath", "folder", "queue"));
    names.addAll(List.of("version", "consumers", "wedge.file", "spare.file"));
    names.addAll(
        List.of("effects.file", "effects.url", Subject.PASSWORD_FILE, Subject.SECOND_BROKER));
    names.addAll(TIMERS);
    return names;
  }

  /** The values that are known before anything starts. */
  static Map<String, String> fixed(Subject subject) {
    String classPath =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(Collectors.joining(File.pathSeparator));
    return Map.of(
        "java", Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "harrier.classpath", classPath,
        "folder", subject.folder().toString(),
        "queue", subject.file().topology().queue());
  }

  static Function<String, @Nullable String> values(Subject subject, Wiring wiring) {
    Map<String, String> known = new HashMap<>(fixed(subject));
    known.putAll(wiring.effects());
    if (wiring.retryDelay() != null) {
      known.put(Subject.RETRY_DELAY, String.valueOf(wiring.retryDelay().toMillis()));
    }
    return name -> WIRED.containsKey(name) ? WIRED.get(name).apply(wiring) : known.get(name);
  }

  private static Map<String, Function<Wiring, String>> wired() {
    Map<String, Function<Wiring, String>> all = new HashMap<>();
    all.put("instance", Wiring::instance);
    all.put("port", w -> String.valueOf(w.port()));
    all.put("work.millis", w -> String.valueOf(w.work().toMillis()));

    addAddress(all, "amqp", w -> w.amqp().get(0));
    all.put("amqp.url", w -> w.sandbox().amqpUrl(w.amqp().get(0)));
    all.put("amqp.urls", w -> eachNode(w, w.sandbox()::amqpUrl));
    all.put(
        "amqp.addresses", w -> eachNode(w, node -> node.getHostString() + ":" + node.getPort()));
    all.put("amqp.user", w -> w.sandbox().user());
    all.put("amqp.password", w -> w.sandbox().password());
    all.put("amqp.vhost", w -> w.sandbox().vhost());

    addAddress(all, "redis", Placeholders::redis);
    all.put("redis.url", w -> w.sandbox().redis().url(redis(w)));
    all.put("redis.password", w -> w.sandbox().redis().password());
    all.put("redis.database", w -> String.valueOf(w.sandbox().redis().database()));

    addAddress(all, "postgres", Placeholders::postgres);
    all.put("jdbc.url", w -> database(w).jdbcUrl(postgres(w)));
    all.put("postgres.url", w -> database(w).url(postgres(w)));
    all.put("postgres.database", w -> database(w).name());
    all.put("postgres.user", w -> database(w).user());
    all.put("postgres.password", w -> database(w).password());
    return Map.copyOf(all);
  }

  private static void addAddress(
      Map<String, Function<Wiring, String>> all,
      String server,
      Function<Wiring, InetSocketAddress> address) {
    all.put(server + ".host", w -> address.apply(w).getHostString());
    all.put(server + ".port", w -> String.valueOf(address.apply(w).getPort()));
  }

  private static String eachNode(Wiring wiring, Function<InetSocketAddress, String> text) {
    return wiring.amqp().stream().map(text).collect(Collectors.joining(","));
  }

  private static InetSocketAddress redis(Wiring wiring) {
    return Objects.requireNonNullElse(
        wiring.redis(), wiring.sandbox().redis().endpoint().address());
  }

  private static InetSocketAddress postgres(Wiring wiring) {
    return Objects.requireNonNullElse(wiring.postgres(), database(wiring).endpoint().address());
  }

  private static PostgresDatabase database(Wiring wiring) {
    return wiring.sandbox().postgres().orElseThrow();
  }
}
