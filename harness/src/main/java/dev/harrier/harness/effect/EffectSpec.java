package dev.harrier.harness.effect;

import dev.harrier.harness.input.Named;
import dev.harrier.harness.input.Tagged;
import dev.harrier.harness.process.Workload;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One source among the {@code effects} of a subject file: what a source needs of the run, and how
 * to open it. An implementation is a record that a {@link Plugin} lists.
 */
@Tagged("source")
@Named("effect source")
public interface EffectSpec {
  /**
   * What a source is opened on.
   *
   * @param scratch an existing folder for the source's files
   * @param logs where {@link #readsLogs}: every log of every instance so far, complete by the time
   *     of the final read
   * @param fields those whose values are to be read from each record
   */
  record Context(
      Sandbox sandbox,
      Path scratch,
      Supplier<List<Path>> logs,
      Launcher launcher,
      List<String> fields) {
    /** For a source whose values are not checked. */
    public Context(Sandbox sandbox, Path scratch, Supplier<List<Path>> logs, Launcher launcher) {
      this(sandbox, scratch, logs, launcher, List.of());
    }
  }

  /**
   * Prepares a command in the subject's folder and environment, with the servers' own addresses.
   */
  interface Launcher {
    /** The words may have placeholders. */
    Workload prepare(List<String> words);
  }

  /** A queue for the harness to declare, and to bind where an exchange is named. */
  record OutputQueue(String queue, @Nullable String exchange, @Nullable String routingKey) {}

  /**
   * Opens the source before the subject starts.
   *
   * @throws InputException if the source turns out to be described wrongly
   */
  EffectSource open(Context context) throws IOException;

  /** The names of {@link EffectSource#placeholders}, of which the subject must use one. */
  default List<String> placeholders() {
    return List.of();
  }

  /** The stores that can hold these effects, of which the subject must use one. */
  default List<Store> stores() {
    return List.of();
  }

  default Optional<OutputQueue> outputQueue() {
    return Optional.empty();
  }

  default boolean readsLogs() {
    return false;
  }

  /** Why its records cannot show a field's value, as a sentence. */
  default Optional<String> hidesValue(String field) {
    return Optional.of("This source does not read values.");
  }
}
