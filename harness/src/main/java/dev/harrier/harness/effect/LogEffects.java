package dev.harrier.harness.effect;

import static java.util.Objects.requireNonNull;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Inline;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.input.Named;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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
      return new LogEffects(this, context.logs());
    }

    @Override
    public boolean readsLogs() {
      return true;
    }
  }

  private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]*m");

  private final Regex pattern;
  private final boolean flushed;
  private final Supplier<List<Path>> logs;
  private final Map<Path, LineReader> followed = new HashMap<>();
  private long matches;

  LogEffects(Spec spec, Supplier<List<Path>> logs) {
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
            for (String id : idsIn(log, line, number)) {
              String detail =
                  IdExtractor.shorten(log.getFileName() + ":" + number + ": " + plain(line));
              if (id.isBlank()) {
                throw new UnreadableEffects("the pattern matches but picks no id in " + detail);
              }
              sink.accept(IdExtractor.shorten(id.strip()), 1, detail);
            }
          });
    }
  }

  @Override
  public boolean survivesKill() {
    return flushed;
  }

  private List<String> idsIn(Path log, String line, long number) throws UnreadableEffects {
    return IdExtractor.picksIn(plain(line), pattern, log.getFileName() + ":" + number);
  }

  private static String plain(String line) {
    return COLOUR.matcher(line).replaceAll("");
  }
}
