package dev.harrier.harness.subject;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Source;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlowChecksTest {
  private static Subject load(String lines) {
    String text =
        lines
            .replace("; ", "\n")
            .replace("SERVER", "command: [sh, '${port}']")
            .replace("WORKER", "command: [sh]")
            .replace("URL", "url: 'http://127.0.0.1:${port}/orders'");
    return Subject.load(
        Source.of(
            "subject.yaml",
            text + "\nenv: {A: '${amqp.url}', E: '${effects.file}'}\neffects: {source: file}"),
        Path.of("."));
  }

  @Test
  void theFirstServiceTakesTheRequestsAndNeedsNoQueue() {
    Subject subject =
        load(
            "ingress: {http: {URL}}; services: [{name: a, SERVER}, {name: b, WORKER, queues: [q]}]");

    assertThat(subject.services())
        .extracting(Service::name, Service::servesHttp, Service::workQueues)
        .containsExactly(tuple("a", true, List.of()), tuple("b", false, List.of("q")));
  }

  @Test
  void oneServiceConsumesEachOfItsQueues() {
    Subject subject = load("WORKER; queues: [{queue: a}, {queue: b}]");

    assertThat(subject.inputs()).extracting(Input::queue).containsExactly("a", "b");
    assertThat(subject.services().get(0).workQueues()).containsExactly("a", "b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          WORKER; services: [{name: a, WORKER, queues: [q]}]                          | has its own command or image
          services: [{name: a, queues: [q]}]                                          | command is missing
          services: [{name: a, WORKER, queues: [q]}, {name: A, WORKER, queues: [r]}]  | "A" is listed twice
          services: [{name: a, WORKER, queues: [q]}, {name: b, WORKER, queues: [q]}]  | a consumes "q" already
          WORKER; queues: [{queue: a}, {queue: a}]                                    | "a" is listed twice
          WORKER; queues: [{queue: a}]; topology: {queue: b}                          | has its own queue
          WORKER; ingress: {http: {URL}}                                              | never told which port
          SERVER; ingress: {http: {url: 'http://shop.example:${port}/'}}              | the instance's own port
          SERVER; ingress: {http: {URL, method: GET}}                                 | method must be
          SERVER; ingress: {http: {URL}}; messages: {body: same}                      | must carry ${id}
          SERVER; ingress: {http: {URL}}; queues: [{queue: a}]                        | do not apply
          services: [{name: shop, SERVER}]; ingress: {http: {URL, service: shpo}}     | Did you mean "shop"
          """)
  void refusesWhatARunCouldNotJudge(String lines, String message) {
    assertThatThrownBy(() -> load(lines))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }
}
