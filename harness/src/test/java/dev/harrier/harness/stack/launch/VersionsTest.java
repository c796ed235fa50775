package dev.harrier.harness.stack.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.stack.RabbitMqVersion;
import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.StackKind;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.StackVersions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which versions and systems are taken, warned of and refused. */
class VersionsTest {
  private static final Settings NONE = new Settings(Map.of());

  @TempDir Path folder;

  private static StackVersions started(String rabbitmq, String redis) {
    return new StackVersions(
        StackKind.NATIVE, rabbitmq, Map.of("Redis", redis), Optional.empty(), 1);
  }

  /** Diagnoses a native stack whose broker's files are laid out as that version's are. */
  private Diagnosis diagnose(String installed, String asked) throws IOException {
    Files.createDirectories(folder.resolve("plugins/rabbit-" + installed));
    Path sbin = Files.createDirectories(folder.resolve("sbin"));
    assertThat(Files.createFile(sbin.resolve("rabbitmq-server")).toFile().setExecutable(true))
        .isTrue();
    Settings settings =
        NONE.with("harrier.rabbitmq.path", sbin.toString()).with(RabbitMqVersion.SETTING, asked);
    return Stacks.diagnose(
        new StackRequest(StackKind.NATIVE, 1, folder, Map.of(), Set.of(), settings));
  }

  @ParameterizedTest
  @CsvSource({
    "4.2, 4.2.5, true",
    "4, 4.2.5, true",
    "4.2.5, 4.2.5, true",
    "4.3.0-rc.1, 4.3.0-rc.1, true",
    "3.1, 3.10.8, false",
    "4.2.5, 4.2.50, false"
  })
  void aSeriesIncludesItsReleases(String asked, String release, boolean included) {
    assertThat(new RabbitMqVersion(asked).includes(release)).isEqualTo(included);
  }

  @ParameterizedTest
  @ValueSource(strings = {"latest", "4.2.x", "4,2", "../4.2", "4.2 socat"})
  void whatIsNoVersionIsRefused(String asked) throws IOException {
    assertThat(diagnose("4.2.5", asked).problems()).anyMatch(each -> each.contains("such as 4.2"));
  }

  @Test
  void anInstalledBrokerThatMatchesIsTaken() throws IOException {
    assertThat(diagnose("4.2.5", "v4.2").lines().get(1))
        .contains(folder.toString(), "version 4.2.5")
        .doesNotContain("out of support");
  }

  @Test
  void aNamedBrokerOfAnotherVersionIsRefused() throws IOException {
    assertThat(diagnose("3.13.7", "4.2").problems())
        .anyMatch(each -> each.contains("HARRIER_RABBITMQ_PATH names 3.13.7"));
  }

  @Test
  void anOldBrokerIsSaidToBeOutOfSupport() throws IOException {
    assertThat(diagnose("4.1.3", "").lines().get(1)).contains("out of support", "--rabbitmq 4.2");
  }

  @Test
  void aBrokerThatIsTooOldIsRefusedBeforeItStarts() throws IOException {
    assertThat(diagnose("3.9.27", "").problems())
        .anyMatch(each -> each.contains("3.9.27 is too old"));
  }

  @ParameterizedTest
  @CsvSource({"3.9.27, 7.0.15, RabbitMQ 3.9.27 is too old", "3.10.8, 6.0.16, Redis 6.0.16 is too"})
  void startedServersThatAreTooOldAreRefused(String rabbitmq, String redis, String message) {
    assertThatThrownBy(() -> VersionRules.require(NONE, started(rabbitmq, redis)))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aStartedBrokerMustBeTheOneAskedFor() {
    Settings asked = NONE.with(RabbitMqVersion.SETTING, "3.10");

    assertThatCode(() -> VersionRules.require(asked, started("3.10.0", "6.2.0")))
        .doesNotThrowAnyException();
    assertThatThrownBy(() -> VersionRules.require(asked, started("4.0.5", "10.0.0")))
        .hasMessageContaining("3.10 was asked for, but this native stack has 4.0.5");
  }

  @Test
  void windowsIsSentToWsl() {
    assertThatThrownBy(() -> Stacks.requireUnix("Windows 11"))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("WSL");
    assertThatCode(() -> Stacks.requireUnix("Mac OS X")).doesNotThrowAnyException();
  }
}
