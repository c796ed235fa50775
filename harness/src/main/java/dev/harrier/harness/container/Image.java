package dev.harrier.harness.container;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.InspectImageResponse;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.ContainerConfig;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.StackException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.testcontainers.utility.DockerImageName;
import org.testcontainers.utility.ImageNameSubstitutor;

/**
 * An image that the engine has.
 *
 * @param id stays the same if the name is given to another build
 * @param command its CMD
 * @param stopSignal its STOPSIGNAL
 */
public record Image(
    String id, Map<String, String> environment, List<String> command, Optional<String> stopSignal) {
  private static final int PULL_MINUTES = 15;

  /** Whether the text has the form of an image's name. */
  public static boolean isName(String text) {
    try {
      DockerImageName.parse(text).assertValid();
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  /** Takes the engine's own, or else pulls it once, with Testcontainers' logins and mirror. */
  static Image find(DockerClient docker, String name, Consumer<String> progress) {
    try {
      return of(docker.inspectImageCmd(name).exec());
    } catch (NotFoundException absent) {
      progress.accept("Pulling the image " + name);
    }
    try {
      DockerImageName remote = ImageNameSubstitutor.instance().apply(DockerImageName.parse(name));
      if (!docker
          .pullImageCmd(remote.getUnversionedPart())
          .withTag(remote.getVersionPart())
          .start()
          .awaitCompletion(PULL_MINUTES, TimeUnit.MINUTES)) {
        throw new IllegalStateException("it took over " + PULL_MINUTES + " minutes");
      }
      return of(docker.inspectImageCmd(remote.asCanonicalNameString()).exec());
    } catch (InterruptedException e) {
      throw StackException.interrupted(e);
    } catch (RuntimeException e) {
      throw new SetupException(
          "The engine has no image %s, and cannot pull it: %s\nBuild or pull it first."
              .formatted(name, EngineErrors.reason(e)),
          e);
    }
  }

  private static Image of(InspectImageResponse found) {
    ContainerConfig config = requireNonNullElse(found.getConfig(), new ContainerConfig());
    Map<String, String> environment = new HashMap<>();
    for (String variable : requireNonNullElse(config.getEnv(), new String[0])) {
      String[] parts = variable.split("=", 2);
      environment.put(parts[0], parts.length > 1 ? parts[1] : "");
    }
    return new Image(
        requireNonNull(found.getId()),
        environment,
        List.of(requireNonNullElse(config.getCmd(), new String[0])),
        Optional.ofNullable(config.getRawValues().get("StopSignal")).map(Object::toString));
  }

  /** The environment may hold passwords. */
  @Override
  public String toString() {
    return id;
  }
}
