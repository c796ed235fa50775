package dev.harrier.harness.stack.local;

import dev.harrier.harness.stack.RabbitMqVersion;
import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.Series;
import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.install.CondaPackage;
import dev.harrier.harness.stack.install.DebianPackages;
import dev.harrier.harness.stack.install.Folders;
import dev.harrier.harness.stack.install.Installation;
import dev.harrier.harness.stack.install.Installer;
import dev.harrier.harness.stack.install.ProgramSource;
import dev.harrier.harness.stack.install.ServerProgram;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Picks the native stack's RabbitMQ. The usual one is the system's, or that of its packages. Where
 * that is out of support, or another version is asked for, conda-forge's goes into an entry of its
 * own in the cache.
 */
public final class NativeBroker {
  private static final String PATH_SETTING = "harrier.rabbitmq.path";

  private NativeBroker() {}

  /**
   * The program to find or fetch. Changes nothing. Where the usual one's version cannot be told
   * yet, it is checked once it has started.
   *
   * @throws SetupException if the version that is asked for cannot be had
   */
  public static ServerProgram choose(Settings settings) {
    RabbitMqVersion asked = RabbitMqVersion.askedIn(settings).orElse(null);
    Installer installer = new Installer(settings);
    if (asked == null) {
      return settings.get(PATH_SETTING).isPresent()
          ? ServerProgram.RABBITMQ
          : supportedIfPossible(installer);
    }
    Optional<String> usual =
        installer.find(ServerProgram.RABBITMQ).flatMap(NativeBroker::versionOf);
    if (usual.filter(asked::includes).isPresent()) {
      return ServerProgram.RABBITMQ;
    }
    if (settings.get(PATH_SETTING).isPresent()) {
      if (usual.isPresent()) {
        throw new SetupException(
            "RabbitMQ %s was asked for, but %s names %s. Unset one of the two."
                .formatted(asked, Settings.keyOf(PATH_SETTING), usual.get()));
      }
      return ServerProgram.RABBITMQ;
    }
    ServerProgram fetched = fromCondaForge(asked, usual);
    if (installer.find(fetched).isPresent() || fetched.packages().plan().isPresent()) {
      return fetched;
    }
    if (usual.isPresent()) {
      throw new SetupException(
          "RabbitMQ %s was asked for, and this machine has %s. Put micromamba, mamba or conda on PATH, and Harrier fetches conda-forge's. Or start Docker, or set %s."
              .formatted(asked, usual.get(), Settings.keyOf(PATH_SETTING)));
    }
    return ServerProgram.RABBITMQ;
  }

  private static ServerProgram supportedIfPossible(Installer installer) {
    Optional<Installation> installed = installer.find(ServerProgram.RABBITMQ);
    Optional<String> version = installed.flatMap(NativeBroker::versionOf);
    if (installed.isPresent() && version.filter(Series.SUPPORTED_RABBITMQ::isNewerThan).isEmpty()) {
      return ServerProgram.RABBITMQ;
    }
    ServerProgram supported =
        fromCondaForge(new RabbitMqVersion(Series.SUPPORTED_RABBITMQ.toString()), version);
    return installer.find(supported).isPresent()
            || (supported.packages().plan().isPresent() && !installer.failedLately(supported))
        ? supported
        : ServerProgram.RABBITMQ;
  }

  /**
   * Gets the chosen broker, and returns the request with its path. If conda-forge's cannot be had
   * and no version was asked for, the usual one serves.
   */
  public static StackRequest provide(
      StackRequest request, Resources resources, Consumer<String> progress) {
    ServerProgram chosen = choose(request.settings());
    if (chosen.equals(ServerProgram.RABBITMQ)) {
      return request;
    }
    try {
      Installation fetched =
          new Installer(request.settings()).get(chosen, new DebianPackages(resources), progress);
      return request.withSetting(PATH_SETTING, fetched.program().toString());
    } catch (SetupException e) {
      if (RabbitMqVersion.askedIn(request.settings()).isPresent()) {
        throw e;
      }
      progress.accept("Falling back to the system's RabbitMQ for a day: " + e.getMessage());
      return request;
    }
  }

  /** Reads the version from the name of the {@code rabbit} application's folder or archive. */
  public static Optional<String> versionOf(Installation rabbit) {
    try {
      Path home = rabbit.program().toRealPath().resolve("../..").normalize();
      return Folders.glob(home, "plugins/rabbit-[0-9]*").stream()
          .map(found -> found.getFileName().toString().replaceAll("^rabbit-|\\.ez$", ""))
          .findFirst();
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  private static ServerProgram fromCondaForge(RabbitMqVersion version, Optional<String> usual) {
    return new ServerProgram(
        "conda-rabbitmq-" + version,
        "RabbitMQ " + version,
        // Not the plain name, which would find another version on PATH.
        "rabbitmq-server-" + version,
        new CondaForge(new CondaPackage("rabbitmq-server=" + version), usual),
        // The wrapper in the environment's bin has the folder's first name written in.
        "lib/rabbitmq/sbin/rabbitmq-server",
        ServerProgram.RABBITMQ.image());
  }

  /** A package whose remedy says what can be had instead. */
  private record CondaForge(CondaPackage wanted, Optional<String> usual) implements ProgramSource {
    @Override
    public Optional<String> plan() {
      return wanted.plan();
    }

    @Override
    public void fetch(Path target, DebianPackages packages) throws IOException {
      wanted.fetch(target, packages);
    }

    @Override
    public String remedy(String variable) {
      return usual.map("This machine has RabbitMQ %s. "::formatted).orElse("")
          + "conda-forge lacks some versions: \"micromamba search -c conda-forge rabbitmq-server\""
          + " lists those that it has. For any other, start Docker or set "
          + Settings.keyOf(PATH_SETTING)
          + ".";
    }
  }
}
