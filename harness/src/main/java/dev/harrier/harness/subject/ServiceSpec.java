package dev.harrier.harness.subject;

import dev.harrier.harness.input.Checks;
import dev.harrier.harness.input.Default;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One item of {@code services}. What it leaves out comes from the top of the file.
 *
 * @param env on top of the file's
 * @param instances by default the scenario's number
 * @param queues those that it consumes; none for a producer
 */
public record ServiceSpec(
    String name,
    @Default("[]") List<Template> command,
    @Nullable String image,
    @Default("{}") ContainerSettings container,
    @Nullable String folder,
    @Default("{}") Map<String, Template> env,
    @Nullable Duration startsWithin,
    @Nullable StopSettings stop,
    @Nullable Integer instances,
    @Default("[]") List<String> queues) {
  private static final int MAX_INSTANCES = 64;

  @Checks("name")
  static void checkName(String name) {
    if (!name.matches("[A-Za-z][A-Za-z0-9_-]{0,39}")) {
      throw new IllegalArgumentException(
          "a service's name is a letter, and up to 39 more letters, digits, - or _.");
    }
  }

  @Checks("startsWithin")
  static void checkStartsWithin(Duration startsWithin) {
    SubjectFile.checkStartsWithin(startsWithin);
  }

  @Checks("instances")
  static void checkInstances(Integer instances) {
    if (instances < 1 || instances > MAX_INSTANCES) {
      throw new IllegalArgumentException("instances must be from 1 to " + MAX_INSTANCES + ".");
    }
  }
}
