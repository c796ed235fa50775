package dev.harrier.harness.subject;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.process.Port;
import dev.harrier.harness.stack.store.Store;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionChecksTest {
  private final ServerSocket server = new ServerSocket();
  private final Port unused = Port.reserve();

  ConnectionChecksTest() throws IOException {
    server.bind(Port.loopback(0));
  }

  @AfterEach
  void close() throws IOException {
    server.close();
    unused.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          addresses: {amqp: {host: rabbitmq}}      | a process cannot be given the host name "rabbitmq"
          addresses: {amqp: {host: "mq:5672"}}     | must be a host name or a loopback address
          addresses: {amqp: {host: 0.0.0.0}}       | must be a host name or a loopback address
          addresses: {amqp: {port: 70000}}         | port must be from 1 to 65535
          addresses: {amqp: {database: a}}         | the broker has a vhost
          addresses: {redis: {vhost: a}}           | a store has a database
          addresses: {postgre: {port: 1}}          | Did you mean "postgres"?
          addresses: {mysql: {user: root}}         | only the host and port of mysql can be fixed
          addresses: {mysql: {port: 3306}}         | Pass the service ${mysql.user}
          dependencies: {search: "0.0.0.0:SHUT"}   | must be on loopback
          dependencies: {search: 9200}             | must be a host and a port
          dependencies: {search: "http://a:1"}     | must be a host and a port
          dependencies: {search: "127.0.0.1:SHUT"} | nothing listens at 127.0.0.1:
          dependencies: {search: "localhost:OPEN"} | the service is never told where search is
          dependencies: {redis: "127.0.0.1:OPEN"}  | "redis" names another server
          dependencies: {a.b: "127.0.0.1:OPEN"}    | a dependency's name is a word
          dependencies: {a: "127.0.0.1:OPEN", b: "127.0.0.1:OPEN"}       | another dependency has the address
          dependencies: {a: {address: "127.0.0.1:OPEN", protocol: htp}}  | Did you mean "http"?
          tls: {client-certificates: true}         | never told where the broker's TLS port is
          env: {CA: "${tls.ca.file}"}              | never told where the broker's TLS port is
          env: {A: "${amqps.url}${tls.key.file}"}  | needs tls: {client-certificates: true}
          """)
  void aMistakeIsNamed(String line, String message) {
    assertThatThrownBy(() -> Subjects.with(withPorts(line)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void builtInAddressesNeedNoPlaceholderAndStartTheirStores() {
    String text =
        "{command: [sh], effects: {source: log, pattern: '(.+)'}, addresses: {AMQP: {}, Postgres: {}}}";

    Subject subject = Subject.load(Source.of("subject.yaml", text), Path.of("."));

    assertThat(subject.stores()).extracting(Store::id).containsExactly("postgres");
    Service service = subject.services().get(0);
    assertThat(new ExpectedServer(subject.file(), service, "amqp").port()).isEqualTo(5672);
    assertThat(new ExpectedServer(subject.file(), service, "postgres").port()).isEqualTo(5432);
  }

  @Test
  void aDependencyIsAnAddressOrAMapping() {
    String env = "\nenv: {A: \"${Search.host}:${search.port}\"}";

    Subject brief = Subjects.with(withPorts("dependencies:\n  Search: LOCALHOST:OPEN" + env));
    Subject full =
        Subjects.with(
            withPorts("dependencies: {search: {address: 127.0.0.1:OPEN, protocol: HTTP}}" + env));

    assertThat(Dependency.namedIn(brief.file()))
        .extractingByKey("search")
        .matches(it -> it.codec().isEmpty());
    assertThat(Dependency.namedIn(full.file()))
        .extractingByKey("search")
        .matches(it -> it.codec().isPresent());
  }

  private String withPorts(String text) {
    return text.replace("OPEN", "" + server.getLocalPort()).replace("SHUT", "" + unused.number());
  }
}
