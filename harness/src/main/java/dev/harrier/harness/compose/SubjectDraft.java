package dev.harrier.harness.compose;

import dev.harrier.harness.input.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A subject file for one service of a Compose file. It lacks {@code effects}, which only the user
 * knows: a guess would make a sound service seem to lose every message.
 */
public final class SubjectDraft {
  private static final String EFFECTS =
      """

      # Say where the result of handling a message shows. Take one, and remove its "# ":
      # effects: {source: sql, query: SELECT order_id FROM shipments}
      # effects: {source: log, pattern: 'shipped order (\\S+)'}
      # effects: {source: redis, list: shipments}
      # effects: {source: queue, queue: shipments, pointer: /orderId}

      # By default a message is {"id": "...", "kind": "ok"}. For your own:
      # messages: {body: '{"orderId": "${id}"}'}""";

  private final Remarks remarks = new Remarks();
  private final DraftText body = new DraftText();
  private final ComposeFile file;
  private final ComposeService service;
  private final Servers servers;
  private final Leftovers leftovers;
  private final ContainerKeys container;

  private SubjectDraft(Path compose, String name, Path home, Map<String, String> shell) {
    file = ComposeFile.read(compose, shell, remarks);
    service = file.service(name);
    servers = new Servers(file, service, remarks);
    leftovers = new Leftovers(servers, remarks);
    container = new ContainerKeys(service, home.toAbsolutePath().normalize(), remarks);
  }

  /**
   * Throws {@link InputException} if the file cannot be read, or lacks the service.
   *
   * @param home the folder in which the subject file will be
   * @param shell the environment, for the Compose file's variables
   */
  public static SubjectDraft of(
      Path compose, String service, Path home, Map<String, String> shell) {
    var draft = new SubjectDraft(compose, service, home, shell);
    draft.write();
    return draft;
  }

  /** What could not be mapped, or was guessed. The file starts with the same. */
  public List<String> remarks() {
    return remarks.all();
  }

  public String text() {
    var head = new DraftText();
    head.line("# Drafted from a Compose file. Every key is described in docs/subject-file.md.");
    head.line("# Addresses that are built into the image were not seen, and may be real servers'.");
    remarks().forEach(remark -> head.line("# - " + remark));
    return head.toString() + body;
  }

  /** The user's text, in which nothing is a placeholder. */
  static String literal(String text) {
    return text.replace("${", "$${");
  }

  private void write() {
    body.line("name: " + DraftText.scalar(service.name()));
    body.line("image: " + DraftText.scalar(image()));
    Map<String, String> env = new LinkedHashMap<>();
    service.environment(remarks).forEach((variable, value) -> env.put(variable, literal(value)));
    env.putAll(SplitAddresses.map(env, servers, remarks));
    mapPorts(env);
    command();
    service.at("entrypoint").words().forEach(word -> leftovers.check("entrypoint", literal(word)));
    body.mapping("container", container.container());
    env.forEach(leftovers::check);
    Optional<String> queue = queueIn(env);
    env.replaceAll((variable, value) -> DraftText.scalar(value));
    body.mapping("env", env);
    body.mapping("addresses", servers.fixedAddresses());
    body.mapping("stop", container.stop());
    schema().ifPresent(script -> body.line("schema: " + DraftText.scalar(script)));
    body.line(
        "%stopology: {declared-by: service, queue: %s}"
            .formatted(queue.isPresent() ? "" : "# ", DraftText.scalar(queue.orElse("orders"))));
    body.line(EFFECTS);
    remarkOnOtherFiles();
  }

  private String image() {
    Optional<String> image = service.at("image").text().filter(name -> !name.isBlank());
    if (service.at("build").isPresent()) {
      remarks.add("Build the image first: docker compose build " + service.name());
    } else if (image.isEmpty()) {
      throw service.own().mistake("the service has neither image nor build.");
    }
    return image.orElseGet(() -> file.project() + "-" + service.name().toLowerCase(Locale.ROOT));
  }

  private void command() {
    List<String> words = new ArrayList<>();
    for (String word : service.at("command").words()) {
      String mapped = new InlineAddresses(servers, remarks, "command").map(literal(word));
      leftovers.check("command", mapped);
      words.add(mapped);
    }
    if (!words.isEmpty()) {
      body.line("command: " + DraftText.list(words));
    }
  }

  /** Instances share this machine's ports, so each needs its own to listen on. */
  private void mapPorts(Map<String, String> env) {
    List<String> ports = new ArrayList<>(service.ports());
    for (Map.Entry<String, String> variable : env.entrySet()) {
      if (Part.squash(variable.getKey()).endsWith("PORT") && ports.remove(variable.getValue())) {
        variable.setValue("${port}");
        break;
      }
    }
    for (String port : ports) {
      remarks.add("Instances cannot all listen on port " + port + ". Pass ${port} in its place.");
    }
  }

  /** The work queue, if exactly one variable could name it. */
  private Optional<String> queueIn(Map<String, String> env) {
    String other = ".*(DEAD|DLQ|RETRY|ERROR|OUT|RESULT|REPLY).*";
    List<String> variables =
        env.keySet().stream()
            .filter(name -> Part.squash(name).matches("(?!" + other + ").*QUEUE(NAME)?"))
            .filter(name -> env.getOrDefault(name, "").matches("[\\w.-]+"))
            .toList();
    remarks.add(
        variables.size() == 1
            ? "topology takes the queue from %s, and expects the service to declare it."
                .formatted(variables.get(0))
            : "Name the queue that the service consumes, under topology.");
    return variables.size() == 1
        ? Optional.ofNullable(env.get(variables.get(0)))
        : Optional.empty();
  }

  /** The script that the service's database runs on its first start, if there is just one. */
  private Optional<String> schema() {
    List<Path> sources =
        Stream.of(ServerKind.POSTGRES, ServerKind.MYSQL)
            .flatMap(kind -> servers.reached(kind).stream())
            .flatMap(database -> database.mounts().stream())
            .filter(mount -> mount.target().startsWith("/docker-entrypoint-initdb.d"))
            .flatMap(mount -> mount.source().stream())
            .toList();
    if (sources.size() == 1
        && sources.get(0).toString().endsWith(".sql")
        && Files.isRegularFile(sources.get(0))) {
      return Optional.of(container.relative(sources.get(0)));
    }
    if (!sources.isEmpty()) {
      remarks.add(
          "The database starts empty. Join its first scripts in one, and name it as schema.");
    }
    return Optional.empty();
  }

  private void remarkOnOtherFiles() {
    String name = String.valueOf(file.path().getFileName());
    Stream.of(".override.yaml", ".override.yml")
        .map(ending -> name.replaceFirst("\\.ya?ml$", "") + ending)
        .filter(override -> Files.exists(file.folder().resolve(override)))
        .forEach(override -> remarks.add(override + " was not read."));
    if (file.root().at("include").isPresent()) {
      remarks.add("The files under include were not read.");
    }
  }
}
