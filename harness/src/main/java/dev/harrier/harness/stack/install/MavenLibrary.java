package dev.harrier.harness.stack.install;

import dev.harrier.harness.process.Programs;
import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.SetupException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A jar that Harrier does not ship. The user's own Maven fetches it into the cache, once. */
public record MavenLibrary(String group, String artifact, String version) {
  private static final String COPY = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy";

  /** Throws {@link SetupException} if it is not in the cache and cannot be fetched. */
  public Path jar(Settings settings) {
    ProgramCache cache = ProgramCache.from(settings);
    String name = artifact + "-" + version;
    Path jar = cache.entry(name).resolve(name + ".jar");
    if (!Files.isRegularFile(jar)) {
      cache.fill(name, () -> Files.isRegularFile(jar), this::copyTo);
    }
    return jar;
  }

  private void copyTo(Path folder) {
    Path maven =
        Programs.find("mvn").orElseThrow(() -> new SetupException("Maven (mvn) is not on PATH."));
    new SetupCommand(folder, Map.of())
        .run(
            maven.toString(),
            "-B",
            "-q",
            COPY,
            "-Dartifact=" + String.join(":", group, artifact, version),
            "-DoutputDirectory=.");
  }
}
