package dev.harrier.harness.subject;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.ledger.Expectation;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EffectChecksTest {
  private static Subject load(String told, String lines) {
    return Subject.load(
        Source.of(
            "subject.yaml",
            "command: [sh, '${amqp.url}', '" + told + "']\n" + lines.replace("; ", "\n")),
        Path.of("."));
  }

  @Test
  void twoSourcesOfOneKindAreToldApartByName() {
    Subject subject =
        load(
            "${effects.Mail.url} ${effects.http-2.url} ${effects.file}",
            "effects: [{name: Mail, source: http}, {source: http}, {source: file}]");

    assertThat(subject.effects().placeholders())
        .containsExactly(
            "effects.mail.url", "effects.http-2.url", "effects.file", "effects.file.file");
  }

  @Test
  void anEffectsPromiseGoesOverTheSubjects() {
    String weak = "promise: at-least-once; effects: [{source: file%s}]";

    assertThat(load("${effects.file}", weak.formatted("")).promises()).isEmpty();
    assertThat(load("${effects.file}", weak.formatted(", promise: exactly-once")).promises())
        .containsExactly(Expectation.DUPLICATED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          effects: [{source: file}, {source: file}]                                  | Write ${effects.file.file} or ${effects.file-2.file}
          effects: [{source: file}, {source: http}]                                  | never told where its effects go. Pass ${effects.url}
          effects: [{source: file, name: a}, {source: queue, queue: q, name: A}]     | two effects are called "A"
          effects: [{source: file}, {source: queue, queue: q}, {source: queue, queue: q}] | cannot share a queue
          effects: {source: file, name: a.b}                                         | name becomes part of a placeholder
          effects: {source: file, queues: [wrok]}                                    | Did you mean "work"
          queues: [{queue: a}, {queue: b}]; effects: {source: file, queues: [a]}     | the messages of "b" have no effect
          effects: {source: file, values: {n: '${id}'}}                              | The whole record is taken as the id
          effects: {source: file, pattern: '(\\S+) (?<n>.*)', values: {n: '${id}'}}  | The pattern must name its groups
          effects: {source: file, pointer: /id, values: {n: '${amount}'}}            | never sent ${amount}
          effects: {source: file, pointer: /id, values: {n: '${time}'}}              | unknown placeholder "time"
          order: {keys: 8}; effects: {source: file}                                  | never sent ${key}
          order: {keys: 0}; effects: {source: file}                                  | must be from 1 to 10000
          messages: {body: '${id} ${key}'}; effects: {source: file}                  | ${key} needs order
          order: {keys: 2}; messages: {sample: [sh, '${id}']}; effects: {source: file} | a sampled message has no place for ${key}
          order: {keys: 2}; messages: {body: '${id} ${key}', flaky: {body: 'x ${id}'}}; effects: {source: file} | never sent ${key}
          topology: {declared-by: service, single-active-consumer: true}; effects: {source: file} | applies only to a queue that Harrier declares
          """)
  void refusesWhatARunCouldNotJudge(String lines, String message) {
    assertThatThrownBy(() -> load("${effects.file}", lines))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }
}
