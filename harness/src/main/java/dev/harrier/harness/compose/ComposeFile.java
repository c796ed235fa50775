package dev.harrier.harness.compose;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.input.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/** A Compose file, with its anchors resolved. */
record ComposeFile(Path path, Section root) {
  private static final int MAX_ALIASES = 1_000;
  private static final int MAX_EXTENDS = 10;

  /** Variables come from the shell, and then from the {@code .env} beside the file. */
  static ComposeFile read(Path path, Map<String, String> shell, Remarks remarks) {
    var variables = new Interpolation(shell, remarks);
    Path dotEnv = path.resolveSibling(".env");
    return read(
        path,
        Files.isRegularFile(dotEnv)
            ? variables.orElse(DotEnv.read(Source.of(dotEnv), variables))
            : variables);
  }

  private static ComposeFile read(Path path, Interpolation variables) {
    var options = new LoaderOptions();
    options.setMaxAliasesForCollections(MAX_ALIASES);
    var unused = new DumperOptions();
    var yaml =
        new Yaml(
            new SafeConstructor(options), new Representer(unused), unused, options, new AllText());
    try {
      Object root = yaml.load(Source.of(path).text());
      return new ComposeFile(path, new Section(root, path + ": ", variables));
    } catch (YAMLException e) {
      throw notYaml(path, e);
    }
  }

  /** It has no cause, since SnakeYAML's message quotes the line, which may hold a password. */
  private static InputException notYaml(Path path, YAMLException e) {
    return new InputException(
        e instanceof MarkedYAMLException marked
            ? "%s:%d: not valid YAML: %s"
                .formatted(path, marked.getProblemMark().getLine() + 1, marked.getProblem())
            : path + ": not valid YAML: " + e.getMessage());
  }

  /** Keeps {@code 010}, {@code 1.10}, {@code no} and {@code 80:30} as they were typed. */
  private static final class AllText extends Resolver {
    @Override
    protected void addImplicitResolvers() {
      addImplicitResolver(Tag.MERGE, MERGE, "<");
      addImplicitResolver(Tag.NULL, NULL, "~nN\0");
      addImplicitResolver(Tag.NULL, EMPTY, null);
    }
  }

  Path folder() {
    return Objects.requireNonNull(path.toAbsolutePath().normalize().getParent());
  }

  /** The name that Compose puts before those of the images that it builds. */
  String project() {
    String name =
        root.variables()
            .variables()
            .getOrDefault(
                "COMPOSE_PROJECT_NAME",
                root.at("name").text().orElse(Objects.toString(folder().getFileName(), "")));
    return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_-]", "").replaceFirst("^[_-]+", "");
  }

  List<String> serviceNames() {
    return root.at("services").keys();
  }

  ComposeService service(String name) {
    return service(name, MAX_EXTENDS);
  }

  private ComposeService service(String name, int levelsLeft) {
    if (serviceNames().isEmpty()) {
      throw new InputException(path + ": there are no services in it. Is it a Compose file?");
    }
    if (!serviceNames().contains(name)) {
      throw new InputException(path + ": " + Names.unknown("service", name, serviceNames()));
    }
    Section own = root.at("services").at(name);
    Section base = own.at("extends");
    if (!base.isPresent()) {
      return new ComposeService(name, own, folder(), null);
    }
    if (levelsLeft == 0) {
      throw base.mistake("the services extend each other in a circle.");
    }
    ComposeFile file =
        base.at("file")
            .text()
            .map(other -> read(folder().resolve(other), root.variables()))
            .orElse(this);
    return new ComposeService(
        name, own, folder(), file.service(base.textOr("service").orElse(""), levelsLeft - 1));
  }
}
