package dev.harrier.harness.stack.install;

import dev.harrier.harness.process.Programs;
import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;

/** Finds each program by its setting, then on the system, then in the cache, which it can fill. */
public final class Installer {
  private final Settings settings;
  private final ProgramCache cache;

  public Installer(Settings settings) {
    this.settings = settings;
    cache = ProgramCache.from(settings);
  }

  /** Looks without changing anything. Throws if a setting names something that is no program. */
  public Optional<Installation> find(ServerProgram tool) {
    Optional<String> named = settings.get(tool.pathSetting());
    if (named.isPresent()) {
      String variable = Settings.keyOf(tool.pathSetting());
      Optional<Path> program =
          Programs.find(named.get()).or(() -> Programs.find(named.get() + "/" + tool.command()));
      if (program.isEmpty()) {
        throw new SetupException(
            "%s is %s, which is not an executable file. Point it at %s, or unset it."
                .formatted(variable, named.get(), tool.command()));
      }
      return Optional.of(new Installation(unwrapped(program.get()), variable, Optional.empty()));
    }
    return Programs.find(tool.command())
        .or(() -> below(Path.of("/"), tool))
        .map(program -> new Installation(unwrapped(program), "the system", Optional.empty()))
        .or(() -> cached(tool));
  }

  Optional<Installation> cached(ServerProgram tool) {
    Path root = cache.entry(tool.id());
    return below(root, tool)
        .map(program -> new Installation(program, "the cache", Optional.of(root)));
  }

  private static Optional<Path> below(Path root, ServerProgram tool) {
    return Folders.glob(root, tool.location()).stream().filter(Files::isExecutable).findFirst();
  }

  /**
   * Linux packages put a wrapper in /usr/sbin that insists on the system's own user and folders.
   */
  private static Path unwrapped(Path program) {
    return program.toString().matches("(/usr)?/s?bin/rabbitmq-server")
        ? below(Path.of("/"), ServerProgram.RABBITMQ).orElse(program)
        : program;
  }

  /** Says how a missing program would be had, or throws with the remedy. */
  public String plan(ServerProgram tool) {
    String how =
        tool.packages()
            .plan()
            .orElseThrow(
                () -> new SetupException(tool.title() + " is not installed. " + tool.remedy()));
    return how + " into " + cache.entry(tool.id());
  }

  public Installation get(ServerProgram tool, DebianPackages packages, Consumer<String> progress) {
    return find(tool).orElseGet(() -> install(tool, packages, progress));
  }

  /** Whether a fetch failed within the last day. A program that is only preferred can then wait. */
  public boolean failedLately(ServerProgram tool) {
    return cache.failedLately(tool.id());
  }

  private Installation install(
      ServerProgram tool, DebianPackages packages, Consumer<String> progress) {
    progress.accept("Getting " + tool.title() + ", once: it is " + plan(tool));
    try {
      cache.fill(
          tool.id(),
          () -> cached(tool).isPresent(),
          target -> {
            tool.packages().fetch(target, packages);
            if (tool.equals(ServerProgram.RABBITMQ)) {
              relocate(target);
            }
          });
      return cached(tool)
          .orElseThrow(() -> new SetupException("its package holds no " + tool.location() + "."));
    } catch (SetupException e) {
      cache.noteFailure(tool.id());
      String why = String.valueOf(e.getMessage()).strip();
      throw new SetupException("cannot get " + tool.title() + ": " + why + "\n" + tool.remedy(), e);
    }
  }

  /**
   * Makes the unpacked scripts work from any folder. Erlang's have their installed location written
   * in, and RabbitMQ's fail on a path with a space.
   */
  static void relocate(Path root) throws IOException {
    for (Path env : Folders.glob(root, "usr/lib/rabbitmq/lib/*/sbin/rabbitmq-env")) {
      Files.writeString(
          env,
          Files.readString(env)
              .replaceAll(" (\\$SCRIPT_PATH|\\$\\{RABBITMQ_SCRIPTS_DIR})", " \"$1\""));
    }
    relocateErl(root.resolve("usr/lib/erlang/bin/erl"), "..");
    // On newer Erlang releases, a node that joins a cluster also runs this copy.
    for (Path script : Folders.glob(root, "usr/lib/erlang/erts-*/bin/erl")) {
      relocateErl(script, "../..");
    }
  }

  private static void relocateErl(Path script, String pathToRoot) throws IOException {
    String relative =
        Matcher.quoteReplacement("ROOTDIR=$(cd \"$(dirname \"$0\")/" + pathToRoot + "\" && pwd)");
    Files.writeString(
        script, Files.readString(script).replaceAll("ROOTDIR=\"?/usr/lib/erlang\"?", relative));
  }
}
