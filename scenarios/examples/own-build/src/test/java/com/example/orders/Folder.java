package com.example.orders;

import dev.harrier.harness.effect.EffectSink;
import dev.harrier.harness.effect.EffectSource;
import dev.harrier.harness.effect.EffectSpec;
import dev.harrier.harness.effect.UnreadableEffects;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** One file for each effect. Its name is the id, the separator, and anything. */
record Folder(String separator) implements EffectSpec {
  @Override
  public List<String> placeholders() {
    return List.of("effects.folder");
  }

  @Override
  public EffectSource open(Context context) throws IOException {
    File folder = Files.createDirectory(context.scratch().resolve("archive")).toFile();
    return new EffectSource() {
      @Override
      public Map<String, String> placeholders() {
        return Map.of("effects.folder", folder.getAbsolutePath());
      }

      @Override
      public long progress() {
        String[] names = folder.list();
        return names == null ? 0 : names.length;
      }

      @Override
      public void read(EffectSink sink) throws UnreadableEffects {
        String[] names = folder.list();
        if (names == null) {
          throw new UnreadableEffects("cannot list " + folder);
        }
        for (String name : names) {
          sink.accept(name.split(Pattern.quote(separator), 2)[0], 1, name);
        }
      }
    };
  }
}
