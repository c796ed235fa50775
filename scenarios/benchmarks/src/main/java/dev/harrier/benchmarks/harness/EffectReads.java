package dev.harrier.benchmarks.harness;

import dev.harrier.benchmarks.frame.Bench;
import dev.harrier.benchmarks.frame.Contender;
import dev.harrier.benchmarks.frame.Contest;
import dev.harrier.benchmarks.frame.Metric;
import dev.harrier.harness.effect.EffectSource;
import dev.harrier.harness.effect.UnreadableEffects;
import dev.harrier.harness.message.MessageIds;
import dev.harrier.harness.process.TempFolder;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.store.postgres.PostgresDatabase;
import dev.harrier.harness.stack.store.postgres.PostgresStore;
import dev.harrier.harness.stack.store.redis.RedisSpace;
import dev.harrier.harness.subject.IdForm;
import dev.harrier.harness.topology.QueueSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;

/** The final read of each effect source, from its first byte to each message's index. */
final class EffectReads {
  private static final Metric MILLIS = Metric.less("ms");

  private final Bench bench;
  private final Sandbox sandbox;
  private final int count;
  private final MessageIds ids = new MessageIds(IdForm.TEXT, 1);

  private EffectReads(Bench bench, int count) {
    this.bench = bench;
    this.count = count;
    sandbox = bench.own(bench.stack().openSandbox(PostgresStore.ID));
  }

  static Contest contest(Bench bench, int count) throws Exception {
    EffectReads reads = new EffectReads(bench, count);
    return new Contest(
        "effectReads",
        String.format(Locale.US, "Read %,d effects.", count),
        List.of(MILLIS),
        List.of(reads.file(), reads.log(), reads.redis(), reads.sql(), reads.http(), reads.queue()),
        List.of());
  }

  private Contender file() throws IOException {
    EffectSource source = bench.own(open(List.of(), "{source: file}", "effects.file"));
    Files.write(Path.of(placeholder(source, "effects.file")), all().toList());
    return new Contender("file", "One id a line.", () -> read(source));
  }

  private Contender log() throws IOException {
    Path log =
        Files.write(
            scratch().resolve("service.log"),
            all().map(id -> "12:00:00.000 INFO [worker-1] shipped " + id).toList());
    EffectSource source = bench.own(open(List.of(log), "{source: log, pattern: 'shipped (\\S+)'}"));
    return new Contender("log", "Every line matches.", () -> read(source));
  }

  private Contender redis() throws IOException {
    try (Jedis redis = sandbox.space(RedisSpace.class).connect()) {
      redis.rpush("effects", all().toArray(String[]::new));
    }
    EffectSource source = bench.own(open(List.of(), "{source: redis, list: effects}", "redis.url"));
    return new Contender("redis", "A list.", () -> read(source));
  }

  private Contender sql() throws IOException, SQLException {
    try (var database = sandbox.space(PostgresDatabase.class).connect();
        var create = database.prepareStatement("CREATE TABLE effects AS SELECT unnest(?) AS id")) {
      create.setArray(1, database.createArrayOf("text", all().toArray()));
      create.execute();
    }
    EffectSource source =
        bench.own(open(List.of(), "{source: sql, query: SELECT id FROM effects}", "jdbc.url"));
    return new Contender(
        "sql", "One column, with the audit of the query's plan.", () -> read(source));
  }

  private Contender http() throws IOException {
    EffectSource source =
        bench.own(open(List.of(), "{source: http, path: '/(.+)'}", "effects.url"));
    for (String id : all().toList()) {
      var call =
          (HttpURLConnection)
              URI.create(placeholder(source, "effects.url") + "/" + id)
                  .toURL()
                  .openConnection(Proxy.NO_PROXY);
      call.setRequestMethod("PUT");
      try (InputStream reply = call.getInputStream()) {
        reply.transferTo(OutputStream.nullOutputStream());
      }
    }
    return new Contender("http", "The calls were made beforehand.", () -> read(source));
  }

  /** Reading empties the queue, so each round fills it. */
  private Contender queue() {
    return new Contender(
        "queue",
        "A quorum queue.",
        () -> {
          try (Trial trial = new Trial(sandbox, QueueSettings.DEFAULT)) {
            trial.offer(Trial.burst(count));
            String effects =
                "{source: queue, queue: " + trial.topology.queue() + "}\ntopology: {queue: input}";
            try (EffectSource source = open(List.of(), effects)) {
              return read(source);
            }
          }
        });
  }

  private Map<Metric, Double> read(EffectSource source) throws UnreadableEffects {
    BitSet seen = new BitSet();
    long start = System.nanoTime();
    source.read((id, times, detail) -> seen.set(ids.indexOf(id)));
    long nanos = System.nanoTime() - start;
    Records.require(seen.cardinality() == count, "some effects were not read");
    return Map.of(MILLIS, nanos / 1e6);
  }

  private EffectSource open(List<Path> logs, String effects, String... placeholders)
      throws IOException {
    return Records.subject(effects, placeholders)
        .openEffects(sandbox, scratch(), () -> logs)
        .get(0);
  }

  private Path scratch() throws IOException {
    return bench.own(TempFolder.create("benchmark")).path();
  }

  private Stream<String> all() {
    return IntStream.range(0, count).mapToObj(ids::idOf);
  }

  private static String placeholder(EffectSource source, String name) {
    return Objects.requireNonNull(source.placeholders().get(name));
  }
}
