package dev.harrier.harness.container;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.LogConfig;
import dev.harrier.harness.process.CleanupOnDeath;
import dev.harrier.harness.stack.Credentials;
import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.docker.DockerEngine;
import dev.harrier.harness.stack.docker.RyukOnLoopback;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.utility.ResourceReaper;

/** The engine that runs this JVM's subjects, once it has been shown to fit. Thread-safe. */
public final class ContainerEngine {
  /** Marks the containers of subjects. Its value differs from one JVM to the next. */
  public static final String LABEL = "dev.harrier.subject";

  private static final String BUSYBOX = "busybox:1.37";

  /** For a container that was made so late that the signaller had not heard of it. */
  private static final String REMOVE_ALL =
      "export DOCKER_HOST=\"$1\"; docker rm -fv $(docker ps -aq --filter \"$2\")";

  private static @Nullable ContainerEngine instance;

  private final String id = Credentials.name();
  private final Map<String, Image> images = new ConcurrentHashMap<>();
  private final DockerClient docker;
  private final Signaller signaller;

  private ContainerEngine(String host, Consumer<String> progress) throws IOException {
    RyukOnLoopback.enable();
    docker = DockerClientFactory.instance().client();
    CleanupOnDeath.register(REMOVE_ALL, host, "label=" + LABEL + "=" + id);
    String busybox = Settings.fromSystem().get("harrier.busybox.image").orElse(BUSYBOX);
    signaller = Signaller.start(request(image(busybox, progress)));
  }

  /**
   * Makes sure that the image can be run, and pulls it if need be. Until the next call, the name
   * means the build that it means now.
   *
   * @throws SetupException if there is no engine, if its containers cannot reach this machine's
   *     loopback, or if the image cannot be had
   */
  public static Image require(String image, Consumer<String> progress) {
    ContainerEngine engine = get(progress);
    engine.images.remove(image);
    return engine.image(image, progress);
  }

  static ContainerEngine get() {
    return get(line -> {});
  }

  private static synchronized ContainerEngine get(Consumer<String> progress) {
    if (instance == null || !instance.signaller.isAlive()) {
      String host =
          DockerEngine.find()
              .orElseThrow(
                  () ->
                      new SetupException(
                          "The subject is an image, and no Docker engine answers on this machine."
                              + " Start one, or point DOCKER_HOST at its socket."));
      try {
        instance = new ContainerEngine(host, progress);
      } catch (SetupException e) {
        throw e;
      } catch (IOException | RuntimeException e) {
        throw new SetupException(
            "The engine at " + host + " cannot run Harrier's containers: " + EngineErrors.reason(e),
            e);
      }
    }
    return instance;
  }

  Image image(String name, Consumer<String> progress) {
    return images.computeIfAbsent(name, unknown -> Image.find(docker, name, progress));
  }

  Signaller signaller() {
    return signaller;
  }

  /** A container on the engine's own network, which the engine removes when it ends. */
  @SuppressWarnings("deprecation") // There is no other way to have Ryuk remove a container.
  ContainerRequest request(Image image) {
    Map<String, String> labels = new HashMap<>(DockerClientFactory.DEFAULT_LABELS);
    labels.putAll(ResourceReaper.instance().getLabels());
    labels.put(LABEL, id);
    String name = Credentials.name().replace('_', '-');
    HostConfig host =
        HostConfig.newHostConfig()
            .withNetworkMode("host")
            .withAutoRemove(true)
            // The engine's own log would keep secrets, and may be sent to another machine.
            .withLogConfig(new LogConfig(LogConfig.LoggingType.NONE));
    var create =
        docker
            .createContainerCmd(image.id())
            .withName(name)
            .withLabels(labels)
            .withHostConfig(host);
    return new ContainerRequest(docker, name, create, host);
  }
}
