package dev.harrier.harness.stack.install;

import dev.harrier.harness.process.Programs;
import dev.harrier.harness.stack.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A package of conda-forge, for a program that the distributions do not have. The program must find
 * its libraries by a relative path, since its folder is moved.
 *
 * @param spec its name, with any version
 */
public record CondaPackage(String spec) implements ProgramSource {
  private static Optional<Path> client() {
    return Stream.of("micromamba", "mamba", "conda")
        .flatMap(name -> Programs.find(name).stream())
        .findFirst();
  }

  @Override
  public Optional<String> plan() {
    return client().map(client -> "fetched from conda-forge by " + client.getFileName());
  }

  @Override
  public void fetch(Path target, DebianPackages packages) throws IOException {
    createAt(target);
  }

  /** Makes an environment in place of an empty or absent folder. */
  void createAt(Path prefix) throws IOException {
    Path client = client().orElseThrow(() -> new SetupException("micromamba is not on PATH."));
    Files.deleteIfExists(prefix); // Some clients refuse a folder that exists.
    new SetupCommand(prefix.resolveSibling(""), Map.of("CONDA_REGISTER_ENVS", "false"))
        .run(
            client.toString(),
            "create",
            "--yes",
            "--quiet",
            "--prefix",
            prefix.toString(),
            "--override-channels",
            "--channel",
            "conda-forge",
            spec);
  }

  @Override
  public String remedy(String variable) {
    return ("Put it on PATH, set %s, or start Docker. With micromamba, mamba or conda on PATH,"
            + " Harrier fetches conda-forge's %s.")
        .formatted(variable, spec);
  }
}
