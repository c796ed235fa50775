package dev.harrier.harness.stack.docker;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import java.util.stream.Stream;
import org.testcontainers.core.CreateContainerCmdModifier;

/**
 * Keeps the port of Ryuk, Testcontainers' clean-up container, off the network: whoever reaches it
 * can have containers deleted. It does nothing until Harrier has chosen a local engine, so a
 * project's other uses of Testcontainers are left alone.
 */
public final class RyukOnLoopback implements CreateContainerCmdModifier {
  private static volatile boolean enabled;

  public static void enable() {
    enabled = true;
  }

  @Override
  public CreateContainerCmd modify(CreateContainerCmd command) {
    if (enabled && String.valueOf(command.getImage()).matches("(.*/)?ryuk([:@].*)?")) {
      requireNonNull(command.getHostConfig())
          .withPortBindings(
              Stream.of(requireNonNull(command.getExposedPorts()))
                  .map(
                      port ->
                          new PortBinding(
                              Ports.Binding.bindIp(addressFor(EngineAddresses.ofThisUser())), port))
                  .toList());
    }
    return command;
  }

  /**
   * Testcontainers dials Ryuk at the user's override, which with Colima or Rancher Desktop is the
   * address of the engine's virtual machine. Ryuk must then listen on that one address.
   */
  static String addressFor(EngineAddresses user) {
    return user.hostOverride()
        .filter(host -> host.matches("[1-9]\\d{0,2}(\\.\\d{1,3}){3}"))
        .orElse("127.0.0.1");
  }
}
