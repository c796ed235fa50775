package dev.harrier.harness.stack;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds, without side effects, all that would stop a request of a definite kind from starting. */
final class Checkup {
  private final StackRequest request;
  private final List<String> lines = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private ToxiproxyNeed need = ToxiproxyNeed.AUTO;

  Checkup(StackRequest request) {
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
    for (Tool tool : Tool.values()) {
      check(() -> lines.add(tool.title + ": " + source(tool)));
    }
    return new Diagnosis(request.kind(), lines, problems);
  }

  private void check(Runnable step) {
    try {
      step.run();
    } catch (SetupException e) {
      problems.add(String.valueOf(e.getMessage()));
    }
  }

  private String source(Tool tool) {
    if (tool == Tool.TOXIPROXY && need == ToxiproxyNeed.OFF) {
      return "turned off";
    }
    if (tool == Tool.RABBITMQ && request.kind() == StackKind.EXTERNAL) {
      return external().toString();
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
      if (tool == Tool.POSTGRES || (tool == Tool.TOXIPROXY && need == ToxiproxyNeed.AUTO)) {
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
