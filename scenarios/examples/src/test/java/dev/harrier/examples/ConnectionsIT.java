package dev.harrier.examples;

import static dev.harrier.harness.scenario.FaultBuilder.fault;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.junit.Harrier;
import dev.harrier.harness.junit.HarrierExtension;
import dev.harrier.harness.junit.RunAssert;
import dev.harrier.harness.process.Port;
import dev.harrier.harness.run.RunResult;
import dev.harrier.harness.scenario.ScenarioBuilder;
import dev.harrier.reports.summary.Fault;
import dev.harrier.reports.summary.Messages;
import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real clients at built-in addresses, over TLS, and on a server that Harrier has no codec for. */
@ExtendWith(HarrierExtension.class)
@Tag("slow")
class ConnectionsIT {
  private final Path folder;

  ConnectionsIT(@TempDir Path folder) {
    this.folder = folder;
  }

  @Test
  void aServiceAndItsProducerKeepTheirBuiltInAddresses(Harrier harrier) throws IOException {
    try (Port amqp = Port.reserve();
        Port postgres = Port.reserve();
        Port redis = Port.reserve()) {
      Map<String, Integer> ports =
          Map.of("amqp", amqp.number(), "postgres", postgres.number(), "redis", redis.number());

      RunResult result = harrier.run(brief("built-in"), subject("built-in", ports));

      assertAllApplied(result);
    }
  }

  @Test
  void amqplibMeetsFaultsInsideTls(Harrier harrier) throws IOException {
    ScenarioBuilder scenario =
        brief("tls-node")
            .fault(fault("stall").at(ofMillis(200)).with("lasts", ofMillis(300)))
            .fault(fault("reset").at(ofSeconds(1)));

    assertAllApplied(
        harrier.run(
            scenario, subject("node", Map.of("trust", "NODE_EXTRA_CA_CERTS", "start", "60s"))));
  }

  @Test
  void aClientThatDistrustsTheRelayIsToldSo(Harrier harrier) throws IOException {
    RunResult result =
        harrier.run(
            brief("tls-distrust"), subject("node", Map.of("trust", "UNUSED", "start", "3s")));

    RunAssert.assertThat(result).hasVerdict(Verdict.INCONCLUSIVE);
    assertThat(result.summary().reason()).contains("TLS handshake failed", "${tls.ca.file}");
  }

  @Test
  void pikaAndItsProducerLogInWithACertificate(Harrier harrier) throws IOException {
    assertAllApplied(harrier.run(brief("tls-pika"), subject("certificate", Map.of())));
  }

  @Test
  void theJavaClientRecoversFromASilentDrop(Harrier harrier) throws IOException {
    ScenarioBuilder scenario =
        brief("tls-java").work(ofMillis(2)).fault(fault("silent-drop").at(ofMillis(500)));

    assertAllApplied(harrier.run(scenario, subject("java", Map.of())));
  }

  @Test
  void networkFaultsStrikeADependency(Harrier harrier) throws Exception {
    ScenarioBuilder scenario =
        brief("dependency-faults")
            .fault(
                fault("stall")
                    .at(ofMillis(200))
                    .with("server", "cache")
                    .with("lasts", ofMillis(200)))
            .fault(fault("reset").at(ofSeconds(1)).with("server", "cache"));
    try (Memcached server = new Memcached()) {
      RunResult result = harrier.run(scenario, counter(server, true));

      assertAllApplied(result);
      assertThat(result.summary().faults())
          .extracting(Fault::evidence)
          .allMatch(it -> it.startsWith("cache: "));
      assertThat(result.summary().messages().redelivered()).isPositive();
      assertThat(server.stat("cas_hits")).isEqualTo(result.summary().messages().applied());
    }
  }

  @ParameterizedTest(name = "mended: {0}")
  @ValueSource(booleans = {false, true})
  void everyStepJudgesBurstsAsTheServersOwnCountsDo(boolean mended, Harrier harrier)
      throws Exception {
    try (Memcached server = new Memcached()) {
      RunResult result = harrier.run("every-step", counter(server, mended));

      RunAssert.assertThat(result).hasVerdict(mended ? Verdict.PASS : Verdict.FAIL);
      Messages counted = result.summary().messages();
      long writes = server.stat("incr_hits") + server.stat("cas_hits");
      assertThat(counted.applied()).isEqualTo(server.stat("curr_items"));
      assertThat(counted.duplicated()).isEqualTo(writes - counted.applied());
      assertThat(counted.lost()).isZero();
      assertThat(result.summary().doubts()).isEmpty();
      Steps steps = requireNonNull(result.summary().steps());
      assertThat(steps.found()).as("add, gets, the write and the ack").isEqualTo(4);
      assertThat(steps.hit()).isEqualTo(steps.cases());
    }
  }

  private static ScenarioBuilder brief(String name) {
    return ScenarioBuilder.named(name).consumers(1).load(100, ofSeconds(2));
  }

  private static void assertAllApplied(RunResult result) {
    RunAssert.assertThat(result).passed();
    // The load trickles on until a fault is over.
    Messages counted = result.summary().messages();
    assertThat(counted.applied()).isEqualTo(counted.sent()).isGreaterThanOrEqualTo(200);
  }

  private String counter(Memcached server, boolean mended) throws IOException {
    return subject("memcached", Map.of("cache", server.port(), "form", mended ? "--mended" : "--"));
  }

  /** Writes out a subject file with these values for its names between at signs. */
  private String subject(String name, Map<String, ?> values) throws IOException {
    try (InputStream in = getClass().getResourceAsStream("/connections/" + name + ".yaml")) {
      String text =
          new String(requireNonNull(in).readAllBytes(), UTF_8)
              .replace("@handlers@", Path.of("handlers").toAbsolutePath().toString());
      for (Map.Entry<String, ?> value : values.entrySet()) {
        text = text.replace("@" + value.getKey() + "@", value.getValue().toString());
      }
      return Files.writeString(folder.resolve(name + ".yaml"), text).toString();
    }
  }
}
