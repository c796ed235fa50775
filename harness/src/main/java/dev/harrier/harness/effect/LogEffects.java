package dev.harrier.harness.effect;

import static java.util.Objects.requireNonNull;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Inline;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.input.Named;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The lines of the instances' own output that match a pattern. */
final class LogEffects implements EffectSource {
  /**
   * The lines of the instances' output that match a pattern.
   *
   * @param flushed whether each line leaves the process before it goes on
   */
  @Named("log")
  record Spec(@Inline IdLocation id, @Default("false") boolean flushed) implements EffectSpec {
    Spec {
      if (id.pattern() == null) {
        throw new IllegalArgumentException(
            "a log needs a pattern, as in pattern: 'shipped (\\S+)'.");
      }
      if (id.pointer() != null) {
        throw new InvalidKey(
            "pointer", "does not apply to a log, where the pattern picks both line and id.");
      }
    }

    @Override
    public EffectSource open(Context context) {
      return new LogEffects(this, context.logs(), context.fields());
    }

    @Override
    public Optional<String> hidesValue(String field) {
      return id.hidesValue(field);
    }

    @Override
    public boolean readsLogs() {
      return true;
    }
  }

  private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]*m");

  private final Regex pattern;
  private final boolean flushed;
  private final IdExtractor extractor;
  private final Set<Path> withEffects = new HashSet<>();
  private final Supplier<List<Path>> logs;
  private final Map<Path, LineReader> followed = new HashMap<>();
  private long matches;

  LogEffects(Spec spec, Supplier<List<Path>> logs, List<String> fields) {
    this.extractor = new IdExtractor(spec.id(), fields);
    this.pattern = requireNonNull(spec.id().pattern());
    this.flushed = spec.flushed();
    this.logs = logs;
  }

  /** Counts matches, not bytes: a service that logs while idle must still count as quiet. */
  @Override
  public long progress() {
    for (Path log : logs.get()) {
      try {
        followed
            .computeIfAbsent(log, LineReader::new)
            .readNew((line, number) -> matches += idsIn(log, line, number).size());
      } catch (UnreadableEffects e) {
        // The final read meets the same fault, and reports it.
      }
    }
    return matches;
  }

  @Override
  public boolean mayTearRecords() {
    return true;
  }

  @Override
  public boolean showsEffectsAtOnce() {
    return false;
  }

  @Override
  public void read(EffectSink sink) throws UnreadableEffects {
    for (Path log : new LinkedHashSet<>(logs.get())) {
      LineReader.readAll(
          log,
          (line, number) -> {
            // Threads can run two lines together, so one line may hold several effects.
            for (Regex.Match match : idsIn(log, line, number)) {
              withEffects.add(log);
              String id = match.pick();
              String detail =
                  IdExtractor.shorten(log.getFileName() + ":" + number + ": " + plain(line));
              if (id.isBlank()) {
                throw new UnreadableEffects("the pattern matches but picks no id in " + detail);
              }
              sink.accept(IdExtractor.shorten(id.strip()), 1, detail, match.groups());
            }
          });
    }
  }

  @Override
  public boolean survivesKill() {
    return flushed;
  }

  /** A buffer lets the lines of two processes that share an output change places. */
  @Override
  public Optional<String> hidesOrder() {
    if (withEffects.size() > 1) {
      return Optional.of(
          "The effects are in the logs of "
              + withEffects.size()
              + " processes, and nothing orders the lines of one against another's.");
    }
    return flushed
        ? Optional.empty()
        : Optional.of(
            "A line may reach the log late. If each is flushed, set effects.flushed to true.");
  }

  private List<Regex.Match> idsIn(Path log, String line, long number) throws UnreadableEffects {
    return extractor.matchesIn(plain(line), pattern, log.getFileName() + ":" + number);
  }

  private static String plain(String line) {
    return COLOUR.matcher(line).replaceAll("");
  }
}
