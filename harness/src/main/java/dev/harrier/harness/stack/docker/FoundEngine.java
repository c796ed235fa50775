package dev.harrier.harness.stack.docker;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.testcontainers.dockerclient.DockerClientProviderStrategy;
import org.testcontainers.dockerclient.TransportConfig;

/**
 * Offers Testcontainers the engine that Harrier found, since it does not read Docker's contexts. It
 * comes after Testcontainers' own ways, and only once Harrier has found an engine, so a project's
 * other uses of Testcontainers are left alone. Public only for the service loader.
 */
public final class FoundEngine extends DockerClientProviderStrategy {
  private static volatile @Nullable String host;

  static void offer(String found) {
    host = found;
  }

  @Override
  protected boolean isApplicable() {
    return host != null;
  }

  @Override
  protected boolean isPersistable() {
    return false;
  }

  @Override
  public TransportConfig getTransportConfig() {
    return TransportConfig.builder().dockerHost(URI.create(requireNonNull(host))).build();
  }

  /**
   * Ryuk mounts the socket, which for an engine in a virtual machine is at its usual place there.
   */
  @Override
  public @Nullable String getRemoteDockerUnixSocketPath() {
    return System.getProperty("os.name", "").startsWith("Mac") ? "/var/run/docker.sock" : null;
  }

  @Override
  public String getDescription() {
    return "the engine that Harrier found at " + host;
  }
}
