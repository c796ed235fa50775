package dev.harrier.harness.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.stack.docker.DockerPlatform;
import dev.harrier.harness.stack.external.ExternalAddress;
import dev.harrier.harness.stack.install.DebianPackages;
import dev.harrier.harness.stack.install.ProgramSource;
import dev.harrier.harness.stack.install.ServerProgram;
import dev.harrier.harness.stack.launch.Diagnosis;
import dev.harrier.harness.stack.launch.Stacks;
import dev.harrier.harness.stack.toxiproxy.ToxiproxyNeed;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Settings and requests, as far as they can be judged without starting anything. */
class SetupTest {
  private static final Settings NONE = new Settings(Map.of());

  @TempDir Path folder;

  private StackRequest request() {
    return new StackRequest(
        StackKind.NATIVE,
        1,
        folder.resolve("logs"),
        Map.of(),
        Set.of(),
        NONE.with("harrier.cache", folder.resolve("cache").toString()));
  }

  @Test
  void aDiagnosisNamesEveryProgramAndChangesNothing() {
    Diagnosis diagnosis = Stacks.diagnose(request());

    assertThat(diagnosis.lines())
        .map(line -> line.substring(0, line.indexOf(':')))
        .containsExactly(
            "Stack", "RabbitMQ", "Redis", "PostgreSQL", "MariaDB", "MongoDB", "Toxiproxy");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void allMistakesAreReportedAtOnceBeforeAnythingStarts() {
    StackRequest request =
        request()
            .withSetting("harrier.redis.path", folder + "/absent")
            .withSetting("harrier.toxiproxy", "yes")
            .withBrokerConfig(Map.of("management.tcp.ip", "::1"));

    assertThatThrownBy(() -> Stacks.start(request, line -> {}))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll(
            "HARRIER_REDIS_PATH", "Use required, auto or off", "management.tcp.ip");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aStoreThatCannotBeHadIsAnErrorWithItsRemedyExceptOnDocker() {
    ProgramSource nowhere =
        new ProgramSource() {
          @Override
          public Optional<String> plan() {
            return Optional.empty();
          }

          @Override
          public void fetch(Path target, DebianPackages packages) {
            throw new AssertionError("fetched");
          }

          @Override
          public String remedy(String variable) {
            return "Set " + variable + ".";
          }
        };
    var program = new ServerProgram("rare", "Rare", "no-such-server", nowhere, "no/such", "rare:1");

    assertThatThrownBy(() -> Stacks.require(request(), program))
        .isInstanceOf(SetupException.class)
        .hasMessage("Rare is not installed. Set HARRIER_RARE_PATH.");
    Stacks.require(request().withKind(StackKind.DOCKER), program);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aBrokerSettingCannotAddLines() {
    assertThat(
            Stacks.diagnose(request().withBrokerConfig(Map.of("heartbeat", "5\nchannel_max = 1")))
                .problems())
        .singleElement()
        .asString()
        .contains("one line");
  }

  @Test
  void onlyRequiredToxiproxyStopsAStart() {
    List<String> said = new ArrayList<>();
    Supplier<String> unobtainable =
        () -> {
          throw new SetupException("no Go");
        };

    assertThat(ToxiproxyNeed.OFF.satisfy(unobtainable, said::add)).isEmpty();
    assertThat(ToxiproxyNeed.AUTO.satisfy(unobtainable, said::add)).isEmpty();
    assertThat(said).singleElement().asString().contains("without Toxiproxy", "no Go");
    assertThatThrownBy(() -> ToxiproxyNeed.REQUIRED.satisfy(unobtainable, said::add))
        .hasMessage("no Go");
  }

  @Test
  void equalRequestsAreEqualAndShowNoPassword() {
    StackRequest request =
        request().withSetting("harrier.external.url", "amqp://me:secret@127.0.0.1");

    assertThat(request)
        .isEqualTo(request().withSetting("HARRIER_EXTERNAL_URL", "amqp://me:secret@127.0.0.1"))
        .isNotEqualTo(request.withNodes(3));
    assertThat(request.toString()).doesNotContain("secret");
  }

  @Test
  void theBrokerVersionIsOneSetting() {
    assertThat(
            DockerPlatform.imageOf(
                ServerProgram.RABBITMQ, NONE.with("harrier.rabbitmq.version", " 3.13 ")))
        .isEqualTo("rabbitmq:3.13-management");
  }

  @Test
  void anExternalAddressListsNodesAndDecodesItsPassword() {
    ExternalAddress address =
        ExternalAddress.from(
            NONE.with(
                "harrier.external.url",
                "AMQP://me:a+b,%40@127.0.0.1/%2F , amqp://me:x@[::1]:5673"));

    assertThat(address.password()).isEqualTo("a+b,@");
    assertThat(address.nodes()).map(InetSocketAddress::getPort).containsExactly(5672, 5673);
    assertThat(address.management()).isEqualTo("http://127.0.0.1:15672");
    assertThat(address.toString()).doesNotContain("a+b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "amqps://me:secret@127.0.0.1",
        "amqp://me:secret@x@127.0.0.1",
        "amqp://me:secret%@127.0.0.1",
        "amqp://me:secret@127.0.0.1:99999",
        "me:secret@127.0.0.1",
        "amqp://127.0.0.1"
      })
  void aBadExternalUrlIsRefusedAndNotRepeated(String url) {
    assertThatThrownBy(() -> ExternalAddress.from(NONE.with("harrier.external.url", url)))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("HARRIER_EXTERNAL_URL")
        .hasMessageNotContaining("secret");
  }
}
