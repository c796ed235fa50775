package dev.harrier.harness.stack.docker;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * Where an engine may be, by a user's settings. Testcontainers' own search is not used for this:
 * loading it would add some tenths of a second to every start on a machine without an engine.
 */
record EngineAddresses(Map<String, String> environment, Path home) {
  static EngineAddresses ofThisUser() {
    return new EngineAddresses(System.getenv(), Path.of(System.getProperty("user.home")));
  }

  /** The one that is configured, or else Docker's sockets, that of its context, and Podman's. */
  List<String> candidates() {
    Properties file = testcontainersProperties();
    return Stream.of(
            file.getProperty("tc.host"),
            environment.get("DOCKER_HOST"),
            file.getProperty("docker.host"))
        .filter(host -> host != null && !host.isBlank())
        .findFirst()
        .map(List::of)
        .orElseGet(
            () ->
                Stream.of(usualSockets(), ofContext().stream(), podmanSockets())
                    .flatMap(hosts -> hosts)
                    .distinct()
                    .toList());
  }

  /** The address at which the user has told Testcontainers to reach published ports. */
  Optional<String> hostOverride() {
    return Optional.ofNullable(environment.get("TESTCONTAINERS_HOST_OVERRIDE"))
        .map(String::strip)
        .filter(host -> !host.isEmpty());
  }

  private Properties testcontainersProperties() {
    Properties properties = new Properties();
    try (InputStream in = Files.newInputStream(home.resolve(".testcontainers.properties"))) {
      properties.load(in);
    } catch (IOException none) {
      // Most machines have no such file.
    }
    return properties;
  }

  private Stream<String> usualSockets() {
    return Stream.of(
            "/var/run",
            environment.get("XDG_RUNTIME_DIR"),
            home + "/.docker/run",
            home + "/.docker/desktop")
        .filter(Objects::nonNull)
        .map(folder -> "unix://" + folder + "/docker.sock");
  }

  private Stream<String> podmanSockets() {
    return Stream.of(environment.get("XDG_RUNTIME_DIR"), "/run")
        .filter(Objects::nonNull)
        .map(folder -> "unix://" + folder + "/podman/podman.sock");
  }

  /** Colima, Rancher Desktop and OrbStack each make a context, and select it. */
  private Optional<String> ofContext() {
    File config = new File(environment.getOrDefault("DOCKER_CONFIG", home + "/.docker"));
    File[] contexts = new File(config, "contexts/meta").listFiles();
    if (contexts == null) {
      return Optional.empty();
    }
    String current =
        environment.getOrDefault(
            "DOCKER_CONTEXT",
            json(new File(config, "config.json")).path("currentContext").asText());
    return Stream.of(contexts)
        .map(folder -> json(new File(folder, "meta.json")))
        .filter(context -> context.path("Name").asText("?").equals(current))
        .map(context -> context.at("/Endpoints/docker/Host").asText())
        .findFirst();
  }

  private static JsonNode json(File file) {
    try {
      return new ObjectMapper().readTree(file);
    } catch (IOException missingOrBroken) {
      return MissingNode.getInstance();
    }
  }
}
