package dev.harrier.harness.stack.store.postgres;

import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.install.Folders;
import dev.harrier.harness.stack.install.Installation;
import dev.harrier.harness.stack.install.SetupCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A fresh PostgreSQL data folder and the way to run programs on it.
 *
 * @param asUser what a command must start with; PostgreSQL refuses to run as root
 */
record PostgresHome(Installation postgres, Path folder, List<String> asUser) {
  private static final String NOBODY = "65534";

  static PostgresHome initialise(Installation installation, Path folder, String password) {
    Path passwordFile = Folders.write(folder.resolve("password"), password);
    try {
      boolean root = Files.getAttribute(folder, "unix:uid").equals(0);
      PostgresHome home =
          root ? handOver(installation, folder) : new PostgresHome(installation, folder, List.of());
      List<String> options = new ArrayList<>(List.of("-U", PostgresStore.ADMINISTRATOR));
      Collections.addAll(options, "--pwfile", passwordFile.toString(), "--auth=scram-sha-256");
      Collections.addAll(options, "--encoding=UTF8", "--no-locale", "--no-sync");
      new SetupCommand(folder, home.environment()).run(home.command("initdb", options));
      return home;
    } catch (IOException e) {
      throw new SetupException("cannot prepare PostgreSQL in " + folder + ": " + e, e);
    }
  }

  private static PostgresHome handOver(Installation installation, Path folder) {
    SetupCommand command = new SetupCommand(folder, Map.of());
    Installation reachable = installation;
    if (installation.root().isPresent()) {
      // Other users cannot enter root's cache.
      Path cached = installation.root().get();
      Path copy = folder.resolve("programs");
      command.run("cp", "-RP", cached.toString(), copy.toString());
      reachable =
          new Installation(
              copy.resolve(cached.relativize(installation.program())),
              installation.source(),
              Optional.of(copy));
    }
    command.run("chown", "-hR", NOBODY + ":" + NOBODY, folder.toString());
    return new PostgresHome(
        reachable,
        folder,
        List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
  }

  Map<String, String> environment() {
    Map<String, String> variables = new HashMap<>(postgres.environment());
    variables.put("LC_ALL", "C");
    return variables;
  }

  List<String> serverCommand(List<String> usual) {
    List<String> options = new ArrayList<>(usual);
    Collections.addAll(options, "-h", "127.0.0.1", "-c", "unix_socket_directories=");
    Collections.addAll(options, "-c", "dynamic_shared_memory_type=mmap");
    return command("postgres", options);
  }

  private List<String> command(String name, List<String> options) {
    Path program;
    try {
      program = postgres.program().toRealPath().resolveSibling(name);
    } catch (IOException e) {
      throw new SetupException("cannot read " + postgres.program() + ": " + e, e);
    }
    return Stream.of(
            asUser, List.of(program.toString(), "-D", folder.resolve("data").toString()), options)
        .flatMap(List::stream)
        .toList();
  }
}
