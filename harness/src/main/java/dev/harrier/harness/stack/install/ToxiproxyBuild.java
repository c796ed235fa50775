package dev.harrier.harness.stack.install;

import dev.harrier.harness.process.Programs;
import dev.harrier.harness.process.TempFolder;
import dev.harrier.harness.stack.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Builds Toxiproxy, which no distribution packages, with the user's Go or a temporary one. */
record ToxiproxyBuild() implements ProgramSource {
  private static final String MODULE = "github.com/Shopify/toxiproxy/v2";

  private static final CondaPackage GO = new CondaPackage("go-nocgo");

  @Override
  public Optional<String> plan() {
    return Programs.find("go").isPresent() || DebianPackages.available() || GO.plan().isPresent()
        ? Optional.of("built with Go")
        : Optional.empty();
  }

  @Override
  public String remedy(String variable) {
    return ServerProgram.onMac()
        ? "Run \"brew install toxiproxy\", set " + variable + ", or start Docker."
        : "Install Go, with which Harrier builds it, or set "
            + variable
            + " to a toxiproxy-server release.";
  }

  @Override
  public void fetch(Path target, DebianPackages packages) throws IOException {
    try (TempFolder scratch = TempFolder.create("go")) {
      Path folder = scratch.path();
      Map<String, String> environment =
          new HashMap<>(
              Map.of(
                  "GOBIN", target.toString(), "GOTMPDIR", folder.toString(), "CGO_ENABLED", "0"));
      Path go = Programs.find("go").orElse(null);
      if (go == null) {
        go = fetchGo(folder, packages);
        environment.put("GOROOT", "");
        environment.put("GOPATH", folder.resolve("path").toString());
        environment.put("GOCACHE", folder.resolve("cache").toString());
      }
      SetupCommand command = new SetupCommand(folder, environment);
      String version = versionFor(command.run(go.toString(), "version"));
      String flags = "-s -w -X " + MODULE + ".Version=" + version;
      String server = MODULE + "/cmd/server@v" + version;
      command.run(go.toString(), "install", "-modcacherw", "-ldflags", flags, server);
      Files.move(target.resolve("server"), target.resolve(ServerProgram.TOXIPROXY.location()));
    }
  }

  /** The release to build with the Go that printed this version. */
  static String versionFor(String goVersion) {
    Matcher minor = Pattern.compile("go1\\.(\\d+)").matcher(goVersion);
    return minor.find() && Integer.parseInt(minor.group(1)) < 23 ? "2.5.0" : "2.12.0";
  }

  private static Path fetchGo(Path folder, DebianPackages packages) throws IOException {
    Path root = folder.resolve("toolchain");
    if (DebianPackages.available()) {
      packages.unpack("golang-go", "golang-.*", Files.createDirectory(root));
      return Folders.glob(root, "usr/lib/go-*/bin/go").stream()
          .findFirst()
          .orElseThrow(() -> new SetupException("the package golang-go holds no Go."));
    }
    GO.createAt(root);
    return root.resolve("bin/go");
  }
}
