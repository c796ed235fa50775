package dev.harrier.harness.stack;

import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = "HARRIER_STACK", matches = "docker")
class DockerClusterIT extends BrokerControlContract {
  @Override
  StackKind kind() {
    return StackKind.DOCKER;
  }
}
