package dev.harrier.harness.stack.install;

import dev.harrier.harness.process.Programs;
import dev.harrier.harness.stack.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A server program, and the ways to come by it.
 *
 * @param id its name in settings, files and placeholders
 * @param location where it lies below the folder that its packages fill, as a glob
 * @param image the default container image
 */
public record ServerProgram(
    String id,
    String title,
    String command,
    ProgramSource packages,
    String location,
    String image) {
  public static final ServerProgram RABBITMQ =
      new ServerProgram(
          "rabbitmq",
          "RabbitMQ",
          "rabbitmq-server",
          new Packages(
              "rabbitmq-server", "rabbitmq-server|erlang-.*", "rabbitmq-server", "rabbitmq"),
          "usr/lib/rabbitmq/bin/rabbitmq-server",
          "rabbitmq:4.3-management");
  public static final ServerProgram TOXIPROXY =
      new ServerProgram(
          "toxiproxy",
          "Toxiproxy",
          "toxiproxy-server",
          new ToxiproxyBuild(),
          "toxiproxy-server",
          "ghcr.io/shopify/toxiproxy:2.12.0");

  /**
   * A program's package in each distribution.
   *
   * @param debianFamily a pattern for that package and those of its dependencies that it needs
   * @param formula in Homebrew and Arch Linux
   */
  public record Packages(String debian, String debianFamily, String fedora, String formula)
      implements ProgramSource {
    @Override
    public Optional<String> plan() {
      return DebianPackages.available()
          ? Optional.of("unpacked from the system's package sources")
          : Optional.empty();
    }

    @Override
    public void fetch(Path target, DebianPackages packages) throws IOException {
      packages.unpack(debian, debianFamily, target);
    }

    /** Has the one command that installs it on this system. */
    @Override
    public String remedy(String variable) {
      String install;
      if (onMac()) {
        install = "brew install " + formula;
      } else if (Programs.find("dnf").isPresent()) {
        install = "sudo dnf install " + fedora;
      } else if (Programs.find("pacman").isPresent()) {
        install = "sudo pacman -S " + formula;
      } else {
        install = "sudo apt-get install " + debian;
      }
      return "Run \"" + install + "\", set " + variable + ", or start Docker.";
    }
  }

  static boolean onMac() {
    return System.getProperty("os.name", "").startsWith("Mac");
  }

  String pathSetting() {
    return "harrier." + id + ".path";
  }

  String remedy() {
    return packages.remedy(Settings.keyOf(pathSetting()));
  }
}
