package dev.harrier.harness.instance;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.ConnectionFactory;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.subject.SharedStack;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.wire.Identifier;
import dev.harrier.harness.wire.Relay;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Opens instances' links to real servers, with the test in the instances' place. */
@ExtendWith(SharedStack.class)
@Timeout(60)
abstract class LinksFixture {
  final Relay relay = new Relay(Recorder.NONE, (properties, body) -> Identifier.UNKNOWN, null);
  Sandbox sandbox;
  Path scratch;

  @BeforeEach
  void take(Sandbox fresh, @TempDir Path folder) {
    sandbox = fresh;
    scratch = folder;
  }

  @AfterEach
  void closeRelay() {
    relay.close();
  }

  Subject subject(String lines) {
    String program = lines.contains("image:") ? "" : "\ncommand: [sh]";
    return Subject.load(
        Source.of("subject.yaml", lines + program + "\neffects: {source: log, pattern: '(.+)'}"),
        scratch);
  }

  Links open(String lines) throws IOException {
    return open(subject(lines), 0);
  }

  Links open(Subject subject, int position) throws IOException {
    return Links.open(
        new Links.Shared(subject, relay, List.of(sandbox), scratch),
        subject.services().get(0),
        "consumer-" + (position + 1),
        position);
  }

  static String value(Links links, String placeholder) {
    return requireNonNull(links.placeholders().get(placeholder), placeholder);
  }

  static String addressOf(Links links, String host) {
    return requireNonNull(links.hosts().get(host), host).getHostAddress();
  }

  /** It has the client's own defaults: guest, guest and the vhost /. */
  static ConnectionFactory client(String host, int port) {
    var factory = new ConnectionFactory();
    factory.setHost(host);
    factory.setPort(port);
    factory.setAutomaticRecoveryEnabled(false);
    return factory;
  }
}
