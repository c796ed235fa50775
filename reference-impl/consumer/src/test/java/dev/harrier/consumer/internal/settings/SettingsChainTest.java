package dev.harrier.consumer.internal.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.consumer.SettingsSource;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsChainTest {
  @Test
  void theFirstSourceWithAKeyWinsHoweverTheFileWasSaved(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("broker.properties");
    Files.writeString(
        file,
        "\uFEFFEU.Uris = AMQP://file_host/ \r\n\r\neu.password=from-file\r\neu.heartbeat=7 S\r\neu-west.uris=x\r\n");

    Endpoint endpoint =
        new SettingsChain(
                "eu",
                List.of(
                    () -> Map.of("EU_PASSWORD", "from-service", "EU_URIS", " "),
                    SettingsSource.file(file)))
            .current();

    assertThat(endpoint.nodes())
        .containsExactly(new Node(false, "file_host", 5672, "/", "guest", "from-service"));
    assertThat(endpoint.heartbeat()).isEqualTo(Duration.ofSeconds(7));
    assertThat(endpoint.toString()).doesNotContain("from-service");
  }

  @Test
  void aSourceThatFailsKeepsItsValuesRatherThanExposeALaterOnes(@TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("broker.properties"), "amqp.uris=amqp://first");
    SettingsChain chain =
        new SettingsChain(
            "amqp",
            List.of(SettingsSource.file(file), () -> Map.of("amqp.uris", "amqp://fallback")));

    Files.delete(file);
    chain.reload();
    assertThat(chain.current().nodes().get(0).host()).isEqualTo("first");

    Files.writeString(file, "amqp.uris=amqp://second");
    chain.reload();
    assertThat(chain.current().nodes().get(0).host()).isEqualTo("second");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      uris      | http://u:secret@host     | must look like
      uris      | amqp://u:sec/ret@host    | percent-encode
      uris      | amqp://u:secret%@host    | %25
      uris      | amqp://u:secret@h:99999  | the port
      uris      | ,                        | must not be empty
      heartbeat | 5                        | such as 5s
      auth      | external                 | needs tls.keystore
      pasword   | secret                   | unknown setting "pasword"
      """)
  void aBadSettingIsNamedAndNoSecretShown(String key, String value, String message) {
    List<SettingsSource> sources =
        List.of(() -> Map.of("amqp." + key, value), () -> Map.of("amqp.uris", "amqp://host"));

    assertThatThrownBy(() -> new SettingsChain("amqp", sources))
        .hasMessageContaining(message)
        .hasMessageNotContaining("secret");
  }

  @Property(seed = "1", tries = 200)
  void anyPasswordSurvivesPercentEncoding(
      @ForAll @net.jqwik.api.constraints.NotEmpty String password) {
    String encoded = URLEncoder.encode(password, UTF_8).replace("+", "%20").replace("%2B", "+");

    assertThat(Node.parse("amqps://u:" + encoded + "@[::1]/a%2Fb"))
        .isEqualTo(new Node(true, "::1", 5671, "a/b", "u", password));
  }
}
