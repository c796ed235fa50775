package dev.harrier.harness.stack.install;

import dev.harrier.harness.process.Programs;
import dev.harrier.harness.stack.Settings;

/**
 * A server program, and the ways to come by it.
 *
 * @param id its name in settings, files and placeholders
 * @param location where it lies below the root of its Debian package, as a glob
 * @param image the default container image
 */
public record ServerProgram(
    String id, String title, String command, Packages packages, String location, String image) {
  public static final ServerProgram RABBITMQ =
      new ServerProgram(
          "rabbitmq",
          "RabbitMQ",
          "rabbitmq-server",
          new Packages(
              "rabbitmq-server", "rabbitmq-server|erlang-.*", "rabbitmq-server", "rabbitmq"),
          "usr/lib/rabbitmq/bin/rabbitmq-server",
          "rabbitmq:4.0-management");
  public static final ServerProgram TOXIPROXY =
      new ServerProgram(
          "toxiproxy",
          "Toxiproxy",
          "toxiproxy-server",
          new Packages("", "", "", "toxiproxy"),
          "toxiproxy-server",
          "ghcr.io/shopify/toxiproxy:2.12.0");

  /**
   * Its package's names.
   *
   * @param debianFamily a pattern for that package and those of its dependencies that it needs
   * @param formula in Homebrew and Arch Linux
   */
  public record Packages(String debian, String debianFamily, String fedora, String formula) {}

  String pathSetting() {
    return "harrier." + id + ".path";
  }

  /** The one command that installs it on this system. */
  String remedy() {
    String install;
    if (System.getProperty("os.name", "").startsWith("Mac")) {
      install = "brew install " + packages.formula();
    } else if (equals(TOXIPROXY)) {
      return "Install Go, with which Harrier builds it, or set "
          + Settings.keyOf(pathSetting())
          + " to a toxiproxy-server release.";
    } else if (Programs.find("dnf").isPresent()) {
      install = "sudo dnf install " + packages.fedora();
    } else if (Programs.find("pacman").isPresent()) {
      install = "sudo pacman -S " + packages.formula();
    } else {
      install = "sudo apt-get install " + packages.debian();
    }
    return "Run \"" + install + "\", set " + Settings.keyOf(pathSetting()) + ", or start Docker.";
  }
}
