package dev.harrier.scenarios;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.junit.RunAssert;
import dev.harrier.harness.run.RunResult;
import dev.harrier.harness.scenario.ScenarioBuilder;
import dev.harrier.reports.summary.Verdict;
import dev.harrier.scenarios.reference.ReferenceSubject;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A client whose frames the relay cannot read is named, and never passes. */
class ForeignClientIT extends Runs {
  @TempDir private Path folder;

  ForeignClientIT() {
    super("harrier-foreign");
  }

  /** Opens a connection in another protocol, and then is the reference consumer if asked to be. */
  public static final class Client {
    private Client() {}

    public static void main(String[] arguments) throws Exception {
      try (Socket socket = new Socket(arguments[0], Integer.parseInt(arguments[1]))) {
        socket.setSoTimeout(5_000);
        if (arguments[2].equals("tls")) {
          var tls = (SSLSocketFactory) SSLSocketFactory.getDefault();
          ((SSLSocket) tls.createSocket(socket, arguments[0], socket.getPort(), true))
              .startHandshake();
        } else {
          socket.getOutputStream().write(HexFormat.of().parseHex(arguments[2]));
          System.out.println("the broker answered " + socket.getInputStream().read());
        }
      } catch (IOException refused) {
        System.out.println(refused);
      }
      if (Boolean.parseBoolean(arguments[3])) {
        ReferenceSubject.main(new String[0]);
      }
    }
  }

  private RunResult run(String opening, boolean thenConsumes) throws IOException {
    String reference;
    try (InputStream in =
        getClass().getResourceAsStream("/dev/harrier/catalogue/subjects/reference.yaml")) {
      reference = new String(in.readAllBytes(), UTF_8);
    }
    String client =
        String.join(
            ", ",
            Client.class.getName(),
            "${amqp.host}",
            "${amqp.port}",
            opening,
            "" + thenConsumes);
    Path subject =
        Files.writeString(
            folder.resolve("foreign.yaml"),
            reference.replace(ReferenceSubject.class.getName(), client));
    return harrier.run(
        ScenarioBuilder.named("foreign").consumers(1).load(100, Duration.ofMillis(500)),
        subject.toString());
  }

  @ParameterizedTest
  @CsvSource({"tls, TLS", "414d515000010000, AMQP 1.0", "414d515003010000, AMQP 1.0 with SASL"})
  void itsProtocolIsNamed(String opening, String protocol) throws IOException {
    RunResult result = run(opening, false);

    RunAssert.assertThat(result).hasVerdict(Verdict.INCONCLUSIVE);
    assertThat(result.summary().reason()).contains("the client speaks " + protocol + ",");
  }

  @Test
  void oneSuchConnectionKeepsAFlawlessRunFromPassing() throws IOException {
    RunResult result = run("414d515003010000", true);

    RunAssert.assertThat(result).hasVerdict(Verdict.INCONCLUSIVE);
    assertThat(result.summary().reason()).contains("the client speaks AMQP 1.0 with SASL");
  }
}
