package dev.harrier.harness.effect;

import static java.util.Objects.requireNonNull;

import dev.harrier.harness.subject.EffectSpec;
import dev.harrier.harness.subject.Regex;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The lines of the instances' own output that match a pattern. */
final class LogEffects implements EffectSource {
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]*m");

  private final Regex pattern;
  private final boolean flushed;
  private final Supplier<List<Path>> logs;
  private final Map<Path, Lines> followed = new HashMap<>();
  private long matches;

  LogEffects(EffectSpec.Log spec, Supplier<List<Path>> logs) {
    this.pattern = requireNonNull(spec.id().pattern());
    this.flushed = spec.flushed();
    this.logs = logs;
  }

  /** Counts matches, not bytes: a service that chatters while idle must still become quiet. */
  @Override
  public long progress() {
    for (Path log : logs.get()) {
      try {
        followed
            .computeIfAbsent(log, Lines::new)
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
      Lines.readAll(
          log,
          (line, number) -> {
            // Threads can run two lines together, so one line may hold several effects.
            for (String id : idsIn(log, line, number)) {
              String detail = Picker.shorten(log.getFileName() + ":" + number + ": " + plain(line));
              if (id.isBlank()) {
                throw new UnreadableEffects("the pattern matches but picks no id in " + detail);
              }
              sink.accept(Picker.shorten(id.strip()), 1, detail);
            }
          });
    }
  }

  @Override
  public boolean survivesKill() {
    return flushed;
  }

  private List<String> idsIn(Path log, String line, long number) throws UnreadableEffects {
    return Picker.picksIn(plain(line), pattern, log.getFileName() + ":" + number);
  }

  private static String plain(String line) {
    return COLOUR.matcher(line).replaceAll("");
  }
}
