package dev.harrier.harness.stack.launch;

import dev.harrier.harness.stack.RabbitMqVersion;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.StackKind;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.docker.DockerPlatform;
import dev.harrier.harness.stack.external.ExternalAddress;
import dev.harrier.harness.stack.install.Installation;
import dev.harrier.harness.stack.install.Installer;
import dev.harrier.harness.stack.install.ServerProgram;
import dev.harrier.harness.stack.local.NativeBroker;
import dev.harrier.harness.stack.server.BrokerConfig;
import dev.harrier.harness.stack.store.Stores;
import dev.harrier.harness.stack.toxiproxy.ToxiproxyNeed;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds, without side effects, all that would stop a request of a definite kind from starting. */
final class Preflight {
  private final StackRequest request;
  private final List<String> lines = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private ToxiproxyNeed need = ToxiproxyNeed.AUTO;

  Preflight(StackRequest request) {
    this.request = request;
  }

  Diagnosis run(String choice, boolean engineAnswers) {
    lines.add(choice);
    if (request.kind() == StackKind.DOCKER && !engineAnswers) {
      problems.add(
          "no Docker engine answers on this machine. Start one, point DOCKER_HOST at its socket, or use --stack native.");
    }
    check(() -> need = ToxiproxyNeed.from(request.settings()));
    check(() -> BrokerConfig.validate(request));
    check(() -> lines.add("RabbitMQ: " + broker()));
    Set<String> programs = new HashSet<>(); // Two stores can run the same one.
    Stores.ALL.stream()
        .filter(store -> programs.add(store.program().id()))
        .forEach(store -> describe(store.program(), store.alwaysStarted()));
    describe(ServerProgram.TOXIPROXY, need != ToxiproxyNeed.AUTO);
    return new Diagnosis(request.kind(), lines, problems);
  }

  private void describe(ServerProgram tool, boolean required) {
    check(() -> lines.add(tool.title() + ": " + source(tool, required)));
  }

  private void check(Runnable step) {
    try {
      step.run();
    } catch (SetupException e) {
      problems.add(String.valueOf(e.getMessage()));
    }
  }

  private String broker() {
    RabbitMqVersion.askedIn(request.settings())
        .ifPresent(asked -> VersionRules.requireRabbitMq(asked.text()));
    if (request.kind() == StackKind.EXTERNAL) {
      return external().toString();
    }
    if (request.kind() == StackKind.DOCKER) {
      return source(ServerProgram.RABBITMQ, true);
    }
    ServerProgram chosen = NativeBroker.choose(request.settings());
    Optional<String> version =
        new Installer(request.settings()).find(chosen).flatMap(NativeBroker::versionOf);
    version.ifPresent(VersionRules::requireRabbitMq);
    return source(chosen, true)
        + version.map(", version "::concat).orElse("")
        + version.flatMap(VersionRules::supportNote).map(". "::concat).orElse("");
  }

  private String source(ServerProgram tool, boolean required) {
    if (tool.equals(ServerProgram.TOXIPROXY) && need == ToxiproxyNeed.OFF) {
      return "turned off";
    }
    if (request.kind() == StackKind.DOCKER) {
      return "the image " + DockerPlatform.imageOf(tool, request.settings());
    }
    Installer installer = new Installer(request.settings());
    Optional<Installation> found = installer.find(tool);
    if (found.isPresent()) {
      return found.get().program() + ", from " + found.get().source();
    }
    try {
      return "on first use it is " + installer.plan(tool);
    } catch (SetupException missing) {
      if (!required) {
        return "only some scenarios need it. " + missing.getMessage();
      }
      throw missing;
    }
  }

  private ExternalAddress external() {
    ExternalAddress address = ExternalAddress.from(request.settings());
    if (!request.brokerConfig().isEmpty() || !request.plugins().isEmpty()) {
      throw new SetupException(
          "Harrier cannot change the settings or plugins of an external broker. Use the native or docker stack.");
    }
    if (request.nodes() > address.nodes().size()) {
      throw new SetupException(
          request.nodes()
              + " broker nodes are needed. List a URL for each in HARRIER_EXTERNAL_URL, with commas between.");
    }
    return address;
  }
}
