package dev.harrier.harness.subject;

import dev.harrier.harness.input.Checks;
import dev.harrier.harness.input.Default;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How an image is run. Each key means what it does to {@code docker run}.
 *
 * @param entrypoint null keeps the image's
 */
public record ContainerSettings(
    @Nullable List<Template> entrypoint,
    @Default("false") boolean init,
    @Nullable String user,
    @Nullable String workdir,
    @Default("[]") List<Volume> volumes) {
  static final ContainerSettings NONE = new ContainerSettings(null, false, null, null, List.of());

  @Checks("workdir")
  static void checkWorkdir(String workdir) {
    if (!workdir.startsWith("/")) {
      throw new IllegalArgumentException("workdir must be an absolute path, as in /app.");
    }
  }

  /** A file or folder, relative to the service's folder, and its path in the container. */
  public record Volume(String source, String target, boolean readOnly) {
    private static final Pattern FORM = Pattern.compile("([^:\\x00]+):(/[^:\\x00]+)(?::(ro|rw))?");

    public static Volume parse(String text) {
      Matcher parts = FORM.matcher(text);
      if (!parts.matches()) {
        throw new IllegalArgumentException(
            "a volume is PATH:/PATH/IN/CONTAINER, as in ./config:/app/config, and may end in :ro.");
      }
      return new Volume(parts.group(1), parts.group(2), "ro".equals(parts.group(3)));
    }

    Path sourceFrom(Path folder) {
      return folder.resolve(source).normalize();
    }

    @Override
    public String toString() {
      return source + ":" + target + (readOnly ? ":ro" : "");
    }
  }
}
