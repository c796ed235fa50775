package dev.harrier.harness.compose;

import dev.harrier.harness.input.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One service of a Compose file.
 *
 * @param folder where its relative paths start
 * @param base the service that it extends
 */
record ComposeService(String name, Section own, Path folder, @Nullable ComposeService base) {
  /**
   * An item of {@code volumes}.
   *
   * @param source empty unless it is a path relative to the Compose file
   */
  record Mount(Optional<Path> source, String target, boolean readOnly) {}

  Section at(String key) {
    return own.at(key).isPresent() || base == null ? own.at(key) : base.at(key);
  }

  List<String> keys() {
    return Stream.concat(own.keys().stream(), base == null ? Stream.empty() : base.keys().stream())
        .distinct()
        .toList();
  }

  /** As Compose has it, {@code environment} wins over every {@code env_file}. */
  Map<String, String> environment(Remarks remarks) {
    Map<String, String> values = new LinkedHashMap<>();
    addFiles(values, remarks);
    addEnvironment(values, remarks);
    return values;
  }

  private void addFiles(Map<String, String> values, Remarks remarks) {
    if (base != null) {
      base.addFiles(values, remarks);
    }
    for (Section item : own.at("env_file").items()) {
      String written = item.textOr("path").orElse("");
      Path file = folder.resolve(written);
      if (Files.isRegularFile(file)) {
        values.putAll(DotEnv.read(Source.of(file), own.variables().orElse(values)));
      } else {
        remarks.add("The env_file " + written + " is missing, so its variables are left out.");
      }
    }
  }

  private void addEnvironment(Map<String, String> values, Remarks remarks) {
    if (base != null) {
      base.addEnvironment(values, remarks);
    }
    Section environment = own.at("environment");
    for (String entry : environment.names()) {
      String[] parts = entry.split("=", 2);
      String variable = parts[0].strip();
      (parts.length > 1 ? Optional.of(parts[1]) : environment.at(entry).text())
          .or(() -> Optional.ofNullable(own.variables().variables().get(variable)))
          .ifPresentOrElse(
              value -> values.put(variable, value),
              () -> remarks.add(variable + " has no value in the shell, and is left out."));
    }
  }

  List<Mount> mounts() {
    List<Mount> mounts = new ArrayList<>(base == null ? List.of() : base.mounts());
    for (Section item : own.at("volumes").items()) {
      String[] parts =
          item.isMapping()
              ? new String[] {
                item.at("source").text().orElse(""),
                item.at("target").text().orElse(""),
                item.at("read_only").text().filter("true"::equalsIgnoreCase).isPresent() ? "ro" : ""
              }
              : item.text().orElse("").split(":", -1);
      String target = parts[Math.min(1, parts.length - 1)];
      mounts.removeIf(earlier -> earlier.target().equals(target));
      mounts.add(
          new Mount(
              Optional.of(parts[0])
                  .filter(source -> source.startsWith("."))
                  .map(source -> folder.resolve(source).normalize()),
              target,
              parts.length > 2 && List.of(parts[2].split(",", -1)).contains("ro")));
    }
    return mounts;
  }

  /** The ports that it listens on in its container. */
  List<String> ports() {
    return Stream.concat(at("ports").items().stream(), at("expose").items().stream())
        .flatMap(item -> item.textOr("target").stream())
        .map(port -> port.replaceAll(".*:|/.*", ""))
        .distinct()
        .toList();
  }

  /** The names by which other services reach it. */
  List<String> hostNames() {
    List<String> names = new ArrayList<>(List.of(name));
    Stream.of("hostname", "container_name").forEach(key -> at(key).text().ifPresent(names::add));
    Section networks = at("networks");
    networks.keys().forEach(network -> names.addAll(networks.at(network).at("aliases").names()));
    return names;
  }
}
