package dev.harrier.harness.stack;

import dev.harrier.harness.process.Programs;
import java.util.Locale;

/** A program that the native stack needs, and the ways to come by it. */
enum Tool {
  RABBITMQ(
      "RabbitMQ",
      "rabbitmq-server",
      "rabbitmq",
      "rabbitmq-server",
      "usr/lib/rabbitmq/bin/rabbitmq-server"),
  REDIS("Redis", "redis-server", "redis", "redis-server", "usr/bin/redis-server"),
  POSTGRES(
      "PostgreSQL", "postgres", "postgresql", "postgresql", "usr/lib/postgresql/*/bin/postgres"),
  TOXIPROXY("Toxiproxy", "toxiproxy-server", "toxiproxy", "", "toxiproxy-server");

  final String title;
  final String command;
  final String debianPackage;

  /** Where the program lies below the root of its package, as a glob. */
  final String location;

  private final String formula;

  Tool(String title, String command, String formula, String debianPackage, String location) {
    this.title = title;
    this.command = command;
    this.formula = formula;
    this.debianPackage = debianPackage;
    this.location = location;
  }

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  String pathSetting() {
    return "harrier." + id() + ".path";
  }

  /** The one command that installs it on this system. */
  String remedy() {
    String install;
    if (System.getProperty("os.name", "").startsWith("Mac")) {
      install = "brew install " + formula;
    } else if (this == TOXIPROXY) {
      return "Install Go, with which Harrier builds it, or set "
          + Settings.keyOf(pathSetting())
          + " to a toxiproxy-server release.";
    } else if (Programs.find("dnf").isPresent()) {
      install = "sudo dnf install " + (this == REDIS ? "redis" : formula + "-server");
    } else if (Programs.find("pacman").isPresent()) {
      install = "sudo pacman -S " + formula;
    } else {
      install = "sudo apt-get install " + debianPackage;
    }
    return "Run \"" + install + "\", set " + Settings.keyOf(pathSetting()) + ", or start Docker.";
  }
}
