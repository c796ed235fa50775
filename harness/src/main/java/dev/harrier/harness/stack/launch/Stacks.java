package dev.harrier.harness.stack.launch;

import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.StackKind;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.StackVersions;
import dev.harrier.harness.stack.docker.DockerEngine;
import dev.harrier.harness.stack.docker.DockerPlatform;
import dev.harrier.harness.stack.install.Installer;
import dev.harrier.harness.stack.install.ServerProgram;
import dev.harrier.harness.stack.local.NativeBroker;
import dev.harrier.harness.stack.local.NativePlatform;
import dev.harrier.harness.stack.server.Platform;
import dev.harrier.harness.stack.server.Servers;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Chooses and starts stacks. */
public final class Stacks {
  private record Choice(StackKind kind, String reason, Optional<String> engine) {
    @Override
    public String toString() {
      return "Stack: " + kind + " (" + reason + ")";
    }
  }

  private Stacks() {}

  /**
   * Gets whatever programs are missing and starts them. A failed or interrupted start leaves
   * nothing running.
   *
   * @param progress gets one plain line for each step, from any thread
   * @throws SetupException if the stack cannot be had
   * @throws StackException if the thread is interrupted
   */
  public static Stack start(StackRequest request, Consumer<String> progress) {
    Choice choice = choose(request);
    StackRequest chosen = request.withKind(choice.kind());
    List<String> problems = diagnose(chosen, choice).problems();
    if (!problems.isEmpty()) {
      throw new SetupException(String.join("\n", problems));
    }
    progress.accept(choice.toString());
    Resources resources = new Resources();
    try {
      Servers servers = new Servers(resources);
      Platform platform =
          choice.kind() == StackKind.DOCKER
              ? new DockerPlatform(chosen, choice.engine().orElseThrow(), resources, progress)
              : new NativePlatform(
                  withBroker(chosen, resources, progress), resources, servers, progress);
      Stack stack = new RunningStack(chosen, platform, servers, resources, progress);
      StackVersions info = stack.info();
      progress.accept(
          "Ready: RabbitMQ %s%s, %s, %s"
              .formatted(
                  info.rabbitmq(),
                  info.nodes() > 1 ? " on " + info.nodes() + " nodes" : "",
                  info.stores().entrySet().stream()
                      .map(each -> each.getKey() + " " + each.getValue())
                      .collect(Collectors.joining(", ")),
                  info.toxiproxy().map("Toxiproxy "::concat).orElse("no Toxiproxy")));
      if (info.kind() == StackKind.NATIVE) {
        VersionRules.supportNote(info.rabbitmq()).ifPresent(progress);
      }
      return stack;
    } catch (RuntimeException | Error e) {
      resources.close();
      throw e;
    }
  }

  /**
   * Throws if a program that is started only on first use could not be had. Starts and installs
   * nothing.
   */
  public static void require(StackRequest request, ServerProgram program) {
    Installer installer = new Installer(request.settings());
    try {
      if (installer.find(program).isEmpty()) {
        installer.plan(program);
      }
    } catch (SetupException missing) {
      if (choose(request).kind() != StackKind.DOCKER) {
        throw missing;
      }
    }
  }

  private static StackRequest withBroker(
      StackRequest request, Resources resources, Consumer<String> progress) {
    return request.kind() == StackKind.NATIVE
        ? NativeBroker.provide(request, resources, progress)
        : request;
  }

  /** Says what {@link #start} would do. Starts and installs nothing. */
  public static Diagnosis diagnose(StackRequest request) {
    Choice choice = choose(request);
    return diagnose(request.withKind(choice.kind()), choice);
  }

  private static Diagnosis diagnose(StackRequest request, Choice choice) {
    return new Preflight(request).run(choice.toString(), choice.engine().isPresent());
  }

  /** Throws on Windows: servers and subjects are started and signalled through a POSIX shell. */
  public static void requireUnix() {
    requireUnix(System.getProperty("os.name", ""));
  }

  static void requireUnix(String system) {
    if (system.startsWith("Windows")) {
      throw new SetupException(
          "Harrier does not run on Windows itself. Run it inside WSL 2, which \"wsl --install\" sets up.");
    }
  }

  private static Choice choose(StackRequest request) {
    requireUnix();
    if (request.kind() == StackKind.NATIVE || request.kind() == StackKind.EXTERNAL) {
      return new Choice(request.kind(), "as asked", Optional.empty());
    }
    Optional<String> engine = DockerEngine.find();
    if (request.kind() == StackKind.DOCKER) {
      return new Choice(StackKind.DOCKER, "as asked", engine);
    }
    if (engine.isEmpty()) {
      return new Choice(StackKind.NATIVE, "no local Docker engine answers", engine);
    }
    return DockerEngine.sharesLoopback()
        ? new Choice(StackKind.DOCKER, "an engine answers at " + engine.get(), engine)
        : new Choice(
            StackKind.NATIVE,
            "this is a container, so Docker's loopback may be out of reach",
            engine);
  }
}
