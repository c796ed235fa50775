package dev.harrier.harness.subject;

import dev.harrier.harness.effect.EffectSources;
import dev.harrier.harness.effect.EffectSpec;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Every effect of a subject.
 *
 * @param promise the subject's own, for the effects that make none
 */
public record Effects(List<EffectEntry> entries, SubjectFile.Promise promise) {
  private static final String PREFIX = "effects.";

  public String nameOf(int position) {
    EffectEntry entry = entries.get(position);
    if (entry.name() != null) {
      return entry.name();
    }
    long earlier =
        entries.stream().limit(position).filter(each -> each.kind().equals(entry.kind())).count();
    return entry.kind() + (earlier == 0 ? "" : "-" + (earlier + 1));
  }

  public boolean isExactlyOnce(EffectEntry entry) {
    return Objects.requireNonNullElse(entry.promise(), promise) == SubjectFile.Promise.EXACTLY_ONCE;
  }

  public boolean haveValues() {
    return entries.stream().anyMatch(entry -> !entry.values().isEmpty());
  }

  public boolean readsLogs() {
    return sources().anyMatch(EffectSpec::readsLogs);
  }

  /** Every name under which the subject can be told where an effect goes. */
  public List<String> placeholders() {
    return IntStream.range(0, entries.size())
        .boxed()
        .flatMap(position -> placeholdersOf(position).stream())
        .toList();
  }

  List<String> placeholdersOf(int position) {
    return entries.get(position).source().placeholders().stream()
        .flatMap(name -> spellings(position, name).stream())
        .toList();
  }

  /** {@code effects.url} is also {@code effects.NAME.url}, and only that if two sources have it. */
  private List<String> spellings(int position, String placeholder) {
    String part =
        placeholder.startsWith(PREFIX) ? placeholder.substring(PREFIX.length()) : placeholder;
    String named = PREFIX + nameOf(position).toLowerCase(Locale.ROOT) + "." + part;
    boolean shared =
        sources().filter(source -> source.placeholders().contains(placeholder)).count() > 1;
    return shared ? List.of(named) : List.of(placeholder, named);
  }

  /** For each source that needs a store, those of which the subject must use one. */
  List<List<Store>> stores() {
    return sources().map(EffectSpec::stores).filter(oneOf -> !oneOf.isEmpty()).toList();
  }

  public List<EffectSpec.OutputQueue> outputQueues() {
    return sources().flatMap(source -> source.outputQueue().stream()).toList();
  }

  /** The one that a fault on the output queue strikes. */
  public Optional<EffectSpec.OutputQueue> outputQueue() {
    return outputQueues().stream().findFirst();
  }

  /** Each source after the first has a folder of its own within {@code scratch}. */
  EffectSources open(
      Sandbox sandbox, Path scratch, Supplier<List<Path>> logs, EffectSpec.Launcher launcher)
      throws IOException {
    var open = new EffectSources();
    try {
      for (int i = 0; i < entries.size(); i++) {
        int position = i;
        Path folder =
            i == 0 ? scratch : Files.createDirectories(scratch.resolve("effect-" + (i + 1)));
        List<String> fields = List.copyOf(entries.get(i).values().keySet());
        open.add(
            entries
                .get(i)
                .source()
                .open(new EffectSpec.Context(sandbox, folder, logs, launcher, fields)),
            placeholder -> spellings(position, placeholder));
      }
    } catch (IOException | RuntimeException e) {
      open.close();
      throw e;
    }
    return open;
  }

  private Stream<EffectSpec> sources() {
    return entries.stream().map(EffectEntry::source);
  }
}
