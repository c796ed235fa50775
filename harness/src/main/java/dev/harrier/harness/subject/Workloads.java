package dev.harrier.harness.subject;

import static java.util.Objects.requireNonNull;

import dev.harrier.harness.container.ContainerWorkload;
import dev.harrier.harness.container.ContainerWorkload.Volume;
import dev.harrier.harness.process.Workload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Picks how a service's commands are run: as processes, or in containers of its image.
 *
 * @param values of the placeholders
 * @param hosts the names that must resolve in a container
 * @param scratch holds every file that a placeholder names; made by {@code
 *     TempFolder.forContainers}
 */
public record Workloads(
    Service service, Map<String, String> values, Map<String, InetAddress> hosts, Path scratch) {

  /** With further values. */
  public Workloads with(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(values);
    all.putAll(more);
    return new Workloads(service, all, hosts, scratch);
  }

  /** What an instance of the service runs. */
  public Workload instance() {
    return service.image() == null
        ? onThisMachine(service.command())
        : inContainer(service.container().entrypoint(), service.command());
  }

  /** A tool, a producer or the like, in the service's environment. It is a whole command. */
  public Workload beside(List<Template> words) {
    return runsInImage(service, words) ? inContainer(List.of(), words) : onThisMachine(words);
  }

  /**
   * A command beside an image usually needs the libraries that the image has. But some images have
   * no other program, so one that is given by its place on this machine runs here.
   */
  static boolean runsInImage(Service service, List<Template> words) {
    Template program = words.get(0);
    boolean isHere =
        program.uses("java")
            || (program.text().matches("\\.\\.?/[^\\x00]*")
                && Files.isExecutable(service.folder().resolve(program.text())));
    return service.image() != null && !isHere;
  }

  private Workload onThisMachine(List<Template> words) {
    return new ProcessWorkload(service.invocation(words, values));
  }

  private Workload inContainer(@Nullable List<Template> entrypoint, List<Template> words) {
    ContainerSettings settings = service.container();
    Invocation invocation = service.invocation(words, values);
    return new ContainerWorkload(
        requireNonNull(service.image()),
        entrypoint == null ? null : service.invocation(entrypoint, values).command(),
        invocation.command(),
        invocation.environment(),
        invocation.builtInSecrets(),
        settings.init(),
        settings.user(),
        settings.workdir(),
        volumes(words),
        hosts);
  }

  /** Whatever a placeholder names on this machine has the same path in the container. */
  private List<Volume> volumes(List<Template> words) {
    Set<String> used =
        Stream.concat(service.slots(), words.stream().flatMap(word -> word.slots().stream()))
            .map(Template.Slot::name)
            .collect(Collectors.toSet());
    List<Volume> volumes = new ArrayList<>();
    for (ContainerSettings.Volume own : service.container().volumes()) {
      volumes.add(new Volume(own.sourceFrom(service.folder()), own.target(), own.readOnly()));
    }
    String folder = service.folder().toString();
    if (used.contains("folder") && volumes.stream().noneMatch(own -> own.target().equals(folder))) {
      volumes.add(new Volume(service.folder(), folder, true));
    }
    List<Path> files =
        used.stream()
            .map(values::get)
            .filter(Objects::nonNull)
            .filter(value -> value.startsWith(scratch + "/"))
            .map(Path::of)
            .toList();
    if (!files.isEmpty()) {
      // The folder, and not each file, since some files are replaced or made later.
      volumes.add(new Volume(scratch, scratch.toString(), false));
      files.forEach(this::openToAnyUser);
    }
    return volumes;
  }

  private void openToAnyUser(Path file) {
    try {
      for (Path path = file; !path.equals(scratch); path = requireNonNull(path.getParent())) {
        // What a container has made belongs to its user, who needs no help.
        if (Files.exists(path) && Files.getOwner(path).equals(Files.getOwner(scratch))) {
          String mode = Files.isDirectory(path) ? "rwxrwxrwx" : "rw-rw-rw-";
          Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The values hold passwords. */
  @Override
  public String toString() {
    return "the workloads of " + service.name();
  }
}
