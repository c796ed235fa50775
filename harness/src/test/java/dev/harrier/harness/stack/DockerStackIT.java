package dev.harrier.harness.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.model.Container;
import dev.harrier.harness.process.Child;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.stack.docker.DockerPlatform;
import dev.harrier.harness.stack.launch.Stacks;
import dev.harrier.harness.stack.store.postgres.PostgresStore;
import dev.harrier.harness.stack.store.redis.RedisStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;

@EnabledIfEnvironmentVariable(named = "HARRIER_STACK", matches = "docker")
class DockerStackIT extends StackContract {
  @Override
  Stack startStack(Path logs) {
    return Stacks.start(request(StackKind.AUTO, logs), line -> {});
  }

  @Test
  void autoTakesTheEngineThatAnswersAndPublishesOnlyOnLoopback() {
    assertThat(stack.info().kind()).isEqualTo(StackKind.DOCKER);
    assertThat(
            containers().stream()
                .flatMap(container -> Stream.of(container.getPorts()))
                .filter(port -> port.getPublicPort() != null))
        .hasSizeGreaterThan(64)
        .allMatch(port -> "127.0.0.1".equals(port.getIp()));
  }

  @Test
  void aContainerNamedAsRyukIsPublishedOnLoopback() {
    docker()
        .tagImageCmd(
            DockerPlatform.imageOf(new RedisStore().program(), Settings.fromSystem()),
            "harrier-local/ryuk",
            "stand-in")
        .exec();
    try (GenericContainer<?> standIn = new GenericContainer<>("harrier-local/ryuk:stand-in")) {
      standIn.withExposedPorts(6379).start();

      assertThat(
              standIn
                  .getContainerInfo()
                  .getNetworkSettings()
                  .getPorts()
                  .getBindings()
                  .values()
                  .stream()
                  .filter(Objects::nonNull)
                  .flatMap(Stream::of))
          .singleElement()
          .matches(binding -> binding.getHostIp().equals("127.0.0.1"));
    } finally {
      docker().removeImageCmd("harrier-local/ryuk:stand-in").exec();
    }
  }

  @Test
  void aBrokerThatCannotBootSaysWhyAndLeavesNothing(@TempDir Path logs) {
    int before = containers().size();

    assertThatThrownBy(
            () ->
                Stacks.start(
                    request(StackKind.DOCKER, logs).withBrokerConfig(Map.of("hartbeat", "5")),
                    line -> {}))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("RabbitMQ failed to start", "hartbeat");

    assertThat(containers()).hasSize(before);
  }

  @Test
  void aStoreThatCannotStartGivesEachRunItsReason(@TempDir Path logs) {
    String noPostgres = DockerPlatform.imageOf(new RedisStore().program(), Settings.fromSystem());
    try (Stack broken =
        Stacks.start(
            request(StackKind.DOCKER, logs).withSetting("harrier.postgres.image", noPostgres),
            line -> {})) {
      for (int run = 1; run <= 2; run++) {
        assertThatThrownBy(() -> broken.openSandbox(PostgresStore.ID))
            .hasMessageContaining("PostgreSQL failed to start");
      }
    }
  }

  @Test
  void containersAreGoneWithinTenSecondsOfTheHarnessBeingKilled(@TempDir Path folder)
      throws Exception {
    int before = containers().size();
    int networks = docker().listNetworksCmd().exec().size();
    try (Child harness = StackHolder.start(StackKind.DOCKER, folder)) {
      assertThat(containers()).hasSize(before + 3);

      harness.signal(Signal.KILL);

      await()
          .atMost(Duration.ofSeconds(10))
          .until(
              () ->
                  containers().size() == before
                      && docker().listNetworksCmd().exec().size() == networks);
    }
  }

  private static List<Container> containers() {
    return docker()
        .listContainersCmd()
        .withShowAll(true)
        .withLabelFilter(List.of(DockerPlatform.LABEL))
        .exec();
  }

  private static DockerClient docker() {
    return DockerClientFactory.lazyClient();
  }
}
