package dev.harrier.harness.stack.install;

import dev.harrier.harness.process.Programs;
import dev.harrier.harness.process.TempFolder;
import dev.harrier.harness.stack.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Builds Toxiproxy, which no distribution packages, with the user's Go or a temporary one. */
final class ToxiproxyBuild {
  private static final String MODULE = "github.com/Shopify/toxiproxy/v2";

  private ToxiproxyBuild() {}

  static boolean possible() {
    return Programs.find("go").isPresent()
        || DebianPackages.available()
        || Programs.find("micromamba").isPresent();
  }

  static void build(Path target, DebianPackages packages) throws IOException {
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
    List<String> create = new ArrayList<>(List.of("micromamba", "create", "-y", "-q"));
    Collections.addAll(
        create, "-p", root.toString(), "--override-channels", "-c", "conda-forge", "go-nocgo");
    new SetupCommand(folder, Map.of()).run(create);
    return root.resolve("bin/go");
  }
}
