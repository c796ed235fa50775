package dev.harrier.harness.container;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.HealthCheck;
import com.github.dockerjava.api.model.Mount;
import com.github.dockerjava.api.model.MountType;
import dev.harrier.harness.process.CappedFile;
import dev.harrier.harness.process.Output;
import dev.harrier.harness.process.OutputLog;
import dev.harrier.harness.process.Redaction;
import dev.harrier.harness.process.Workload;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An image, run in a new container for each start. Its command is process 1 there, as it is in
 * production, so it ignores a stop signal for which it has no handler.
 *
 * @param entrypoint null keeps the image's
 * @param command empty keeps the image's
 * @param environment adds to the image's; nothing of this JVM's is passed on
 * @param builtInSecrets what to hide in its log, beside the secrets of its command and environment
 * @param init whether the engine's own init is process 1, and passes signals on to the command
 * @param hosts the names that must resolve in the container
 */
public record ContainerWorkload(
    String image,
    @Nullable List<String> entrypoint,
    List<String> command,
    Map<String, String> environment,
    List<String> builtInSecrets,
    boolean init,
    @Nullable String user,
    @Nullable String workdir,
    List<Volume> volumes,
    Map<String, InetAddress> hosts)
    implements Workload {

  /** A file or folder of this machine, and its path in the container. */
  public record Volume(Path source, String target, boolean readOnly) {}

  @Override
  public Execution start(Path log, List<Path> verbatimCopies) throws IOException {
    ContainerEngine engine = ContainerEngine.get();
    Image found = engine.image(image, line -> {});
    Map<String, String> variables = new HashMap<>(found.environment());
    variables.putAll(environment);
    List<String> words = new ArrayList<>(Objects.requireNonNullElse(entrypoint, List.of()));
    words.addAll(command.isEmpty() ? found.command() : command);
    Redaction redaction = Redaction.of(variables, words, builtInSecrets);
    List<OutputLog> streams = new ArrayList<>();
    for (int stream = 0; stream < 2; stream++) {
      Path copy = verbatimCopies.isEmpty() ? null : verbatimCopies.get(stream);
      streams.add(new OutputLog(log, CappedFile.LOG_LIMIT_BYTES, redaction, copy));
    }
    var container = AttachedContainer.start(describe(engine, found), new Output(streams));
    return new ContainerExecution(container, engine.signaller());
  }

  private ContainerRequest describe(ContainerEngine engine, Image found) {
    ContainerRequest request = engine.request(found);
    CreateContainerCmd create = request.create();
    create
        .withHostName(request.name())
        .withEnv(environment.entrySet().stream().map(e -> e.getKey() + "=" + e.getValue()).toList())
        // A health check's connections would be taken for the service's own.
        .withHealthcheck(new HealthCheck().withTest(List.of("NONE")));
    if (entrypoint != null) {
      // To the engine, one empty word means no entry point, and no word means the image's.
      create.withEntrypoint(entrypoint.isEmpty() ? List.of("") : entrypoint);
    }
    if (!command.isEmpty()) {
      create.withCmd(command);
    }
    if (user != null) {
      create.withUser(user);
    }
    if (workdir != null) {
      create.withWorkingDir(workdir);
    }
    Stream<String> names =
        hosts.entrySet().stream().map(e -> e.getKey() + ":" + e.getValue().getHostAddress());
    request
        .host()
        .withInit(init)
        .withExtraHosts(
            Stream.concat(names, Stream.of(request.name() + ":127.0.0.1")).toArray(String[]::new))
        .withMounts(volumes.stream().map(ContainerWorkload::mount).toList());
    return request;
  }

  /**
   * Unlike the engine's older "binds", a mount is refused if its source is missing. An engine in a
   * virtual machine would otherwise make an empty folder there, and effects would seem to be lost.
   */
  private static Mount mount(Volume volume) {
    return new Mount()
        .withType(MountType.BIND)
        .withSource(volume.source().toString())
        .withTarget(volume.target())
        .withReadOnly(volume.readOnly());
  }

  /** The environment holds passwords. */
  @Override
  public String toString() {
    return "the image " + image;
  }
}
