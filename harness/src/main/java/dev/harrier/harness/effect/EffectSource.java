package dev.harrier.harness.effect;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.subject.EffectSpec;
import dev.harrier.harness.subject.Subject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Where one run's effects are seen. One thread at a time may use it. */
public interface EffectSource extends AutoCloseable {

  /**
   * Applies the subject's schema, if any, and opens its source. Call it before the subject starts.
   *
   * @param scratch an existing folder for the source's files
   * @param logs every log file of every instance so far, complete by the time of the final read
   * @throws InputException if PostgreSQL refuses the schema or the query
   */
  static EffectSource open(
      Subject subject, Sandbox sandbox, Path scratch, Supplier<List<Path>> logs)
      throws IOException {
    subject.schema().ifPresent(schema -> Schema.apply(schema, sandbox.postgres().orElseThrow()));
    EffectSpec spec = subject.effects();
    if (spec instanceof EffectSpec.File file) {
      return new FileEffects(file, scratch);
    } else if (spec instanceof EffectSpec.Log log) {
      return new LogEffects(log, logs);
    } else if (spec instanceof EffectSpec.Redis redis) {
      return new RedisEffects(redis, sandbox.redis());
    } else if (spec instanceof EffectSpec.Sql sql) {
      return new SqlEffects(sql, sandbox.postgres().orElseThrow());
    } else if (spec instanceof EffectSpec.Queue queue) {
      return new QueueEffects(queue, sandbox.connectionFactory(), scratch);
    }
    return new HttpEffects((EffectSpec.Http) spec, scratch);
  }

  /** The values that tell the subject where its effects go. */
  default Map<String, String> placeholders() {
    return Map.of();
  }

  /**
   * A number that changes when an effect is added; not a count. It stands still, and does not
   * throw, while the source cannot be reached.
   */
  long progress();

  /**
   * Streams every effect so far, and skips none. It may be repeated. While the subject runs it can
   * fail on a record that is half written, which does no harm to a later read.
   */
  void read(EffectSink sink) throws UnreadableEffects;

  /** Why a repeated effect might not show, as a sentence. Ask after {@link #read}. */
  default Optional<String> hidesDuplicates() {
    return Optional.empty();
  }

  /** Whether the lack of duplicates proves that there were none. Ask after {@link #read}. */
  default boolean showsDuplicates() {
    return hidesDuplicates().isEmpty();
  }

  /**
   * False where records may die with a killed process. After a kill such a source proves neither a
   * loss nor the lack of duplicates: the missing record may have been the first of two.
   */
  default boolean survivesKill() {
    return true;
  }

  /** Whether an effect can be read from the moment that it is made, at no harm to the run. */
  default boolean showsEffectsAtOnce() {
    return true;
  }

  /** Whether writers can cut into each other's records through no fault of the service's. */
  default boolean mayTearRecords() {
    return false;
  }

  @Override
  default void close() {}
}
