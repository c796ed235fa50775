package dev.harrier.harness.effect;

import dev.harrier.harness.input.Inline;
import dev.harrier.harness.input.Named;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A file to which every instance appends a line for each effect. */
final class FileEffects implements EffectSource {
  /** One line for each effect, appended to {@code ${effects.file}} by all instances. */
  @Named("file")
  record Spec(@Inline IdLocation id) implements EffectSpec {
    @Override
    public EffectSource open(Context context) throws IOException {
      return new FileEffects(this, context.scratch(), context.fields());
    }

    @Override
    public Optional<String> hidesValue(String field) {
      return id.hidesValue(field);
    }

    @Override
    public List<String> placeholders() {
      return List.of("effects.file");
    }
  }

  private final IdExtractor extractor;
  private final Path file;
  private long longest;
  private boolean shrank;

  FileEffects(Spec spec, Path scratch, List<String> fields) throws IOException {
    extractor = new IdExtractor(spec.id(), fields);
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
    LineReader.readAll(file, (line, number) -> extractor.emit(line, 1, "line " + number, sink));
  }

  /** The append is the effect, and the system puts appends in one order, whoever makes them. */
  @Override
  public Optional<String> hidesOrder() {
    return Optional.empty();
  }
}
