package dev.harrier.harness.effect;

import dev.harrier.harness.subject.EffectSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A file to which every instance appends a line for each effect. */
final class FileEffects implements EffectSource {
  private final Picker picker;
  private final Path file;
  private long longest;
  private boolean shrank;

  FileEffects(EffectSpec.File spec, Path scratch) throws IOException {
    picker = new Picker(spec.id());
    file = Files.write(scratch.toAbsolutePath().resolve("effects.txt"), new byte[0]);
  }

  @Override
  public Map<String, String> placeholders() {
    return Map.of("effects.file", file.toString());
  }

  @Override
  public long progress() {
    long length = file.toFile().length();
    shrank |= length < longest;
    longest = Math.max(longest, length);
    return length;
  }

  @Override
  public void read(EffectSink sink) throws UnreadableEffects {
    progress();
    if (shrank) {
      throw new UnreadableEffects(
          "the effects file shrank during the run. Every instance must open it for appending.");
    }
    Lines.readAll(file, (line, number) -> picker.emit(line, 1, "line " + number, sink));
  }
}
