package dev.harrier.harness.stack.install;

import dev.harrier.harness.process.Programs;
import dev.harrier.harness.process.TempFolder;
import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Downloads and unpacks packages from the system's apt sources, without root and without
 * installing.
 */
public final class DebianPackages {
  /**
   * Only a database's JIT compiler and the packages' own scripts need these, and they are large.
   */
  private static final Pattern UNNEEDED = Pattern.compile("lib(llvm|z3|perl|python).*|.*-perl");

  private final Resources resources;
  private @Nullable Path state;
  private String updateFailure = "";

  public DebianPackages(Resources resources) {
    this.resources = resources;
  }

  static boolean available() {
    return Stream.of("apt-get", "dpkg-deb", "dpkg-query")
        .allMatch(name -> Programs.find(name).isPresent());
  }

  /**
   * Unpacks a package, those of its dependencies whose names match, and the libraries that the
   * system lacks.
   */
  void unpack(String name, String family, Path target) throws IOException {
    Path lists = updatedState();
    try (TempFolder downloads = TempFolder.create("download")) {
      SetupCommand command = new SetupCommand(downloads.path(), Map.of());
      Set<String> installed =
          command
              .run("dpkg-query", "-W", "-f", "${db:Status-Status} ${Architecture} ${Package}\\n")
              .lines()
              .collect(Collectors.toSet());
      String architecture = command.run("dpkg", "--print-architecture").strip();
      List<String> download = apt(lists, "download");
      try {
        command
            .run(apt(lists, "--simulate", "--no-install-recommends", "install", name))
            .lines()
            .filter(line -> line.startsWith("Inst "))
            .map(line -> line.split(" ", 3)[1])
            .filter(
                found ->
                    found.matches(family)
                        || (found.startsWith("lib")
                            && !UNNEEDED.matcher(found).matches()
                            && !installed.contains("installed " + architecture + " " + found)))
            .forEach(download::add);
        command.run(download);
      } catch (SetupException e) {
        throw new SetupException(updateFailure + e.getMessage(), e);
      }
      for (Path file : Folders.glob(downloads.path(), "*.deb")) {
        command.run("dpkg-deb", "-x", file.toString(), target.toString());
      }
    }
  }

  private synchronized Path updatedState() throws IOException {
    if (state == null) {
      Path folder = resources.folder("apt");
      Files.createDirectories(folder.resolve("lists/partial"));
      Files.createDirectories(folder.resolve("cache/archives/partial"));
      Folders.write(folder.resolve("status"), "");
      // The system's hooks would update the system's own caches.
      Folders.write(
          folder.resolve("apt.conf"),
          """
          #clear APT::Update::Pre-Invoke;
          #clear APT::Update::Post-Invoke;
          #clear APT::Update::Post-Invoke-Success;
          Acquire::IndexTargets::deb::DEP-11::DefaultEnabled "false";
          Acquire::Languages "none";
          Acquire::http::Timeout "15";
          Acquire::Retries "1";
          Debug::NoLocking "true";
          Dir::Cache::pkgcache "pkgcache.bin";
          """);
      try {
        new SetupCommand(folder, Map.of()).run(apt(folder, "update"));
      } catch (SetupException e) {
        // One broken source fails the update, though the others may have all that is needed.
        updateFailure = String.valueOf(e.getMessage());
      }
      state = folder;
    }
    return state;
  }

  /** With an empty status file, apt plans as for a system that has nothing installed. */
  private static List<String> apt(Path folder, String... arguments) {
    List<String> words = new ArrayList<>(List.of("apt-get", "-q"));
    Collections.addAll(words, "-c", folder.resolve("apt.conf").toString());
    Collections.addAll(words, "-o", "Dir::State::Lists=" + folder.resolve("lists"));
    Collections.addAll(words, "-o", "Dir::State::status=" + folder.resolve("status"));
    Collections.addAll(words, "-o", "Dir::Cache=" + folder.resolve("cache"));
    words.addAll(List.of(arguments));
    return words;
  }
}
