package dev.harrier.harness.subject;

import dev.harrier.harness.input.Source;
import java.nio.file.Path;

/** Subjects for tests that care about one part of the file. */
public final class Subjects {
  private Subjects() {}

  /** A subject with these lines, which is told whatever its effect source needs. */
  public static Subject with(Path home, String lines) {
    String told = "${redis.url}";
    if (lines.contains("source: file")) {
      told = "${effects.file}";
    } else if (lines.contains("source: http")) {
      told = "${effects.url}";
    } else if (lines.contains("source: mongodb")) {
      told = "${mongodb.url}";
    } else if (lines.contains("source: sql")) {
      told = "${jdbc.url}";
    }
    String effects = lines.contains("effects:") ? "" : "\neffects: {source: redis, list: effects}";
    return Subject.load(
        Source.of("subject.yaml", lines + effects + "\ncommand: [sh, ${amqp.url}, " + told + "]"),
        home);
  }

  public static Subject with(String lines) {
    return with(Path.of("."), lines);
  }
}
